interface Props {
  x?: number;
  y?: number;
  size: number;
  class?: string;
  children: string | number;
}

/** Centred text in a drawing. It is set large and scaled, because browsers misplace a font of less than a pixel. */
export const Label = ({ x = 0, y = 0, size, ...text }: Props) => (
  <text {...text} transform={`translate(${x} ${y}) scale(${size / 20})`} font-size="20" text-anchor="middle" y="7" />
);
