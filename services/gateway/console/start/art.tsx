import type { ComponentChildren } from 'preact';
import type { Kind } from '../../../../lib/console/job.tsx';

const CELLS = 'bw.bwb.w.wbbb.w.';
const SHADES: Record<string, string> = { b: '#24272e', w: '#fff', '.': '#aab0ba' };
const STONES = { '#1b1c20': ['12 48', '24 36', '36 24', '48 12'], '#fafaf6': ['24 24', '36 36', '48 36'] };
const STICKS = {
  '#3f8cff': 'M8 20l46 26',
  '#35c77d': 'M16 53L27 7',
  '#ffd23f': 'M7 43l46-15',
  '#ff5a4f': 'M47 8L30 53',
};

const DRAWINGS: Record<Kind, ComponentChildren> = {
  puzzles: (
    <>
      <rect width="60" height="60" fill="#7d8591" />
      {[...CELLS].map((cell, at) => (
        <rect x={6.5 + 12 * (at % 4)} y={6.5 + 12 * (at >> 2)} width="11" height="11" rx="1" fill={SHADES[cell]} />
      ))}
    </>
  ),
  gomoku: (
    <>
      <rect width="60" height="60" fill="#e0b66f" />
      <path d={[12, 24, 36, 48].map((at) => `M0 ${at}h60M${at} 0v60`).join('')} stroke="#5e4318" stroke-width="0.7" />
      {Object.entries(STONES).map(([fill, places]) =>
        places.map((place) => <circle transform={`translate(${place})`} r="5.4" fill={fill} />),
      )}
    </>
  ),
  sticks: (
    <>
      <rect width="60" height="60" fill="#2b303a" />
      {Object.entries(STICKS).map(([stroke, path]) => (
        <path d={path} stroke={stroke} stroke-width="3" stroke-linecap="round" />
      ))}
    </>
  ),
};

export const Art = ({ kind }: { kind: Kind }) => (
  <svg class="art" viewBox="0 0 60 60" aria-hidden="true">
    {DRAWINGS[kind]}
  </svg>
);
