import { useRef, useState } from 'preact/hooks';
import { clamp } from '../../../../../contracts/messages/geometry.ts';
import { Label } from '../../../../../lib/console/pictures/picture.tsx';
import { type Colour, type Point, printPoint, samePoint } from '../../../rules/board.ts';
import type { Game } from '../../../rules/game.ts';
import { winningLine } from '../../../rules/position.ts';
import { Marks } from './marks.tsx';
import { describeSpot, type Spot } from './spots.ts';

const STEPS: Record<string, [columns: number, rows: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, Infinity],
  PageDown: [0, -Infinity],
};

const upTo = (length: number) => Array.from({ length }, (_, index) => index);

function starsOf(size: number): number[][] {
  if (size < 9) return [];
  const [near, middle] = [size < 13 ? 2 : 3, (size - 1) / 2];
  const lines = size >= 19 && size % 2 ? [near, middle, size - 1 - near] : [near, size - 1 - near];
  return [...lines.flatMap((x) => lines.map((y) => [x, y])), ...(size % 2 ? [[middle, middle]] : [])];
}

function Lines({ size, inSquares }: { size: number; inSquares: boolean }) {
  const letterSize = clamp(size / 30, 0.3, 0.56);
  const [first, lines] = inSquares ? [-0.5, size + 1] : [0, size];
  const path = upTo(lines).map(
    (line) => `M${first} ${first + line}h${lines - 1}M${first + line} ${first}v${lines - 1}`,
  );
  return (
    <g aria-hidden="true">
      <path class="rulings" d={path.join('')} />
      {!inSquares && starsOf(size).map(([x, y]) => <circle class="hoshi" cx={x} cy={y} r="0.09" />)}
      {upTo(size).map((index) => (
        <>
          <Label x={index} y={size - 0.12} size={letterSize}>
            {printPoint({ column: index, row: 0 })[0]!}
          </Label>
          <Label x={-0.9} y={index} size={letterSize}>
            {size - index}
          </Label>
        </>
      ))}
    </g>
  );
}

interface Props {
  game: Game;
  inSquares: boolean;
  spotAt: (point: Point) => Spot;
  /** Absent while there is nothing to pick a point for. */
  onPick?: (point: Point) => void;
  /** The stone that a pick would put on an empty point. */
  ghost?: Colour;
  selected?: string;
}

export function Board({ game, inSquares, spotAt, onPick, ghost, selected }: Props) {
  const { size } = game;
  const grid = useRef<SVGSVGElement>(null);
  const [cursor, setCursor] = useState<Point>({ column: size >> 1, row: size >> 1 });
  const placeOf = ({ column, row }: Point) => `${column} ${size - 1 - row}`;

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (step) {
      const next = {
        column: clamp(cursor.column + step[0], 0, size - 1),
        row: clamp(cursor.row + step[1], 0, size - 1),
      };
      setCursor(next);
      grid.current!.querySelector<SVGElement>(`[data-point="${printPoint(next)}"]`)!.focus();
    } else if (event.key === 'Enter' || event.key === ' ') onPick?.(cursor);
    else return;
    event.preventDefault();
  }

  function cell(point: Point) {
    const [name, spot] = [printPoint(point), spotAt(point)];
    return (
      <g
        role="gridcell"
        aria-label={`${name}, ${describeSpot(spot)}`}
        aria-selected={selected === undefined ? undefined : selected === name}
        data-point={name}
        tabindex={samePoint(point, cursor) ? 0 : -1}
        transform={`translate(${placeOf(point)})`}
        onClick={() => {
          setCursor(point);
          onPick?.(point);
        }}
      >
        <Marks spot={spot} ghost={ghost} />
        <rect class="target" x="-0.5" y="-0.5" width="1" height="1" rx="0.1" />
      </g>
    );
  }

  return (
    <svg
      ref={grid}
      class={onPick ? 'board pickable' : 'board'}
      role="grid"
      aria-label="Board"
      aria-readonly={!onPick}
      viewBox={`-1.4 -0.85 ${size + 1.25} ${size + 1.25}`}
      onKeyDown={onKeyDown}
    >
      <Lines size={size} inSquares={inSquares} />
      <polyline class="winning-line" points={winningLine(game).map(placeOf).join(' ')} />
      {upTo(size).map((fromTop) => (
        <g role="row">{upTo(size).map((column) => cell({ column, row: size - 1 - fromTop }))}</g>
      ))}
    </svg>
  );
}
