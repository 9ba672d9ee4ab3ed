/** The lines of one GPIO chip. */
export interface Pins {
  /** Claims the lines, low. The function sets them all. */
  outputs(pins: readonly number[]): (levels: readonly boolean[]) => void;
  /** Claims the line with its pull-up on. The function tells whether it is high. */
  input(pin: number): () => boolean;
}
