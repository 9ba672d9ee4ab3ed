import { useId } from 'preact/hooks';
import { titleOf } from '../../../../lib/console/lab/kinds.ts';
import { byTitle, entryOf } from './catalogue.ts';
import type { Thumbnail } from './entry.ts';

const COLOURS: Record<string, string> = {
  k: '#24272e',
  w: '#fff',
  s: '#98a0ac',
  r: '#e0483c',
  o: '#ee9234',
  y: '#f7dc5c',
  g: '#36984c',
  l: '#bfe6a0',
  t: '#93c7c0',
  c: '#5fdbec',
  b: '#3568d8',
  n: '#96683c',
};
const DARK = 'kbr';

const lettersOf = (rows = '') =>
  rows.split(' ').flatMap((row, y) => [...row].flatMap((letter, x) => (letter === '.' ? [] : [{ letter, x, y }])));

function Picture({ side = 3, isBare, cells, discs, texts, shapes = {}, lines = {}, dots = {} }: Thumbnail) {
  const ruling = Array.from({ length: side - 1 }, (_, at) => `M${at + 1} 0v${side}M0 ${at + 1}h${side}`).join('');
  const isOnDark = (x: number, y: number) => DARK.includes(cells?.split(' ')[y]?.[x] ?? '.');
  const strokes = (paths: Record<string, string>, width: number) =>
    Object.entries(paths).map(([colour, d]) => (
      <path d={d} fill="none" stroke={COLOURS[colour]} stroke-width={width} />
    ));
  return (
    <svg
      viewBox={`0 0 ${side} ${side}`}
      aria-hidden="true"
      stroke-width="0.05"
      stroke-linecap="round"
      stroke-linejoin="round"
    >
      <rect width={side} height={side} fill="#e2e5ea" />
      {lettersOf(cells).map(({ letter, x, y }) => (
        <rect x={x} y={y} width="1" height="1" fill={COLOURS[letter]} />
      ))}
      {!isBare && <path d={ruling} stroke="#aab0ba" />}
      {strokes(lines, 0.14)}
      {strokes(dots, 0.5)}
      {Object.entries(shapes).map(([colour, d]) => (
        <path d={d} fill={COLOURS[colour]} stroke={COLOURS.k} />
      ))}
      {lettersOf(discs).map(({ letter, x, y }) => (
        <circle cx={x + 0.5} cy={y + 0.5} r="0.4" fill={COLOURS[letter]} stroke={COLOURS.k} />
      ))}
      {/* Drawn large and scaled down, since browsers may enlarge small print. */}
      <g transform="scale(0.01)" font-size="76" font-weight="700" text-anchor="middle">
        {lettersOf(texts).map(({ letter, x, y }) => (
          <text x={100 * x + 50} y={100 * y + 77} fill={COLOURS[isOnDark(x, y) ? 'w' : 'k']}>
            {letter}
          </text>
        ))}
      </g>
    </svg>
  );
}

export function Chooser({
  games,
  value,
  onChange,
}: {
  games: string[];
  value: string;
  onChange: (game: string) => void;
}) {
  const group = useId();
  return (
    <fieldset class="choice chooser" aria-label="Puzzle" aria-describedby={`${group}-aim`}>
      <div>
        {byTitle(games).map((game) => (
          <label>
            <input
              type="radio"
              name={group}
              aria-label={titleOf(game)}
              checked={game === value}
              onChange={() => onChange(game)}
            />
            <Picture {...entryOf(game).picture} />
            {titleOf(game)}
          </label>
        ))}
      </div>
      <small id={`${group}-aim`}>
        <b>{titleOf(value)}.</b> {entryOf(value).aim}
      </small>
    </fieldset>
  );
}
