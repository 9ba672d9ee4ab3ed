// The loop: look, do the one thing that the paper calls for, and look again. So it can resume at any point.
import { Failure, mapQuad, range } from 'tablehand';
import { inMiddleOf, type Play, type Reader, type Stroke, type Table } from 'tablehand/play';
import { cellQuestion, chooseCell, type NoughtsEntry, type NoughtsJob, readSheet, type Sheet } from './index.ts';
import { CELL_NAMES, outcomeOf, toMove } from './rules.ts';
import { GRID, markIn } from './shapes.ts';

const GRID_MM = 90;
const TRIES = 3;

/** What the person must put right, if the paper shows anything but the game so far and the next move. */
function troubleWith({ lines, cells }: Sheet, game: NoughtsJob['noughts']): string | undefined {
  // A quick person may have begun before the robot has seen its grid.
  if (!game) return /^\.*X?\.*$/.test(cells) ? undefined : 'Lay a blank sheet in the middle of the table.';
  if (lines.includes(false)) return 'Put the sheet back where the grid was drawn.';
  const isOwnInk = (cell: number) => cell === game.chosen && cells[cell] !== 'X';
  const changed = range(9).filter((cell) => cells[cell] !== game.cells[cell] && !isOwnInk(cell));
  const names = changed.map((cell) => CELL_NAMES[cell]).join(' and ');
  const [first] = changed;
  if (first === undefined) return undefined;
  if (toMove(game.cells) === 'O') return `It is the robot's turn. Undo the change in ${names}.`;
  if (changed.length > 1) return `More than one cell has changed: ${names}. Leave one new cross.`;
  if (game.cells[first] !== '.') return `Make ${names} a plain ${game.cells[first]} again.`;
  return cells[first] === 'X' ? undefined : `The mark in ${names} is no clear cross. Go over it, or rub it out.`;
}

async function choose(table: Table, cells: string): Promise<{ cell: number }> {
  function check({ cell }: { cell: number }) {
    if (cells[cell] !== '.') throw new Failure('illegal-move', `Cell ${cell} is taken.`);
  }
  return (await table.consult(cellQuestion, { cells }, { check }))?.answer ?? table.call(chooseCell, { cells });
}

export default {
  async play(table) {
    const grid = { width: 3, height: 3, corners: inMiddleOf(table.area, GRID_MM) };
    const sheet: Reader<Sheet> = {
      read: ({ frame, toPicture }) => table.call(readSheet, { frame, corners: mapQuad(grid.corners, toPicture) }),
    };
    const drawn: string[] = [];
    async function draw(strokes: Stroke[], what: string) {
      if (drawn.filter((before) => before === what).length === TRIES) {
        throw new Failure('no-progress', `The camera does not see ${what}. Check the pen.`).withRemedy('resume');
      }
      drawn.push(what);
      await table.draw(strokes, grid, what);
      return table.look(sheet);
    }

    for (let seen = await table.look(sheet); ;) {
      const { scene, frame } = seen;
      const game = table.job.noughts;
      const outcome = game && outcomeOf(game.cells);
      if (outcome) return outcome;
      const trouble = troubleWith(scene, game);
      if (game?.chosen !== undefined && scene.cells[game.chosen] === 'O') {
        await table.record({ type: 'marked', cell: game.chosen, mark: 'O', frame });
      } else if (trouble || (game && toMove(game.cells) === 'X' && scene.cells === game.cells)) {
        await table.ask({ need: trouble ? 'fix' : 'move', instruction: trouble ?? 'Your move. Draw a cross.' });
        seen = await table.untilChanged(sheet, seen);
      } else if (!game) {
        const missing = GRID.filter((_, line) => !scene.lines[line]);
        if (missing.length > 0) seen = await draw(missing, 'the grid');
        else await table.record({ type: 'grid-drawn', frame });
      } else if (toMove(game.cells) === 'X') {
        const cell = range(9).findIndex((at) => scene.cells[at] !== game.cells[at]);
        await table.record({ type: 'marked', cell, mark: 'X', frame });
      } else if (game.chosen === undefined) {
        await table.record({ type: 'chosen', ...(await choose(table, game.cells)) });
      } else {
        // Going over a nought that a pause cut short completes it.
        seen = await draw(markIn(game.chosen, 'O'), `a nought in ${CELL_NAMES[game.chosen]}`);
      }
    }
  },
} satisfies Play<NoughtsJob, NoughtsEntry>;
