interface Props {
  at: number;
  last: number;
  onStep: (to: number) => void;
}

export const Stepper = ({ at, last, onStep }: Props) => (
  <>
    <button disabled={at <= 0} onClick={() => onStep(at - 1)}>
      Back
    </button>
    <button disabled={at >= last} onClick={() => onStep(at + 1)}>
      Forward
    </button>
  </>
);
