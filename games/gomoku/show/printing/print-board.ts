import { count } from '../../../../contracts/jobs/narration.ts';
import type { Point } from '../../../../contracts/messages/geometry.ts';
import { writeOutput } from '../../../../lib/terminal/output-files.ts';
import { print, tell } from '../../../../lib/terminal/terminal.ts';
import { layOut, type LayoutRequest, usualHeightOf } from '../../rules/layout.ts';
import { boardPoster, placing } from './board-poster.ts';
import { paginate, type Paper } from './pages.ts';
import { pdfOf } from './pdf.ts';
import { svgOf } from './svg.ts';

export type BoardOptions = Omit<LayoutRequest, 'bedMm'> & {
  bed: Point;
  paper: Paper;
  markers: boolean;
  output: string;
};

export async function printBoard({ bed, paper, markers, output, ...request }: BoardOptions): Promise<void> {
  const layout = layOut({ ...request, bedMm: bed });
  const pages = paginate(boardPoster(layout, markers), paper);
  const nameOf = (page: number) => (pages.length === 1 ? output : output.replace(/\.svg$/i, `-${page + 1}$&`));
  const files = /\.pdf$/i.test(output)
    ? [{ path: output, text: pdfOf(pages) }]
    : pages.map((page, index) => ({ path: nameOf(index), text: svgOf(page) }));
  for (const { path, text } of files) await writeOutput('The board', path, {}, text);

  const { size, stoneMm, pitchMm, tray } = layout;
  const paths = files.map(({ path }) => path).join(', ');
  tell(
    `Wrote ${paths}: ${size}x${size} for ${stoneMm} mm stones, ${pitchMm} mm apart, on ${count(pages.length, 'page')}.`,
  );
  tell(`Print at 100 % on matte paper. ${placing(layout)} For the rig's profile:`);
  print(`stones:
  heightMm: ${usualHeightOf(stoneMm)} # a guess: measure one of yours
  tray: { xMm: [${tray.xMm.join(', ')}], yMm: [${tray.yMm.join(', ')}] }`);
}
