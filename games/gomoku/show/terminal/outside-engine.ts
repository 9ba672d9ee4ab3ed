// A Gomocup engine as a program. It runs where the command was typed; the lab only ever sees its moves.
import { Failure, messageOf, validate } from '../../../../contracts/messages/failure.ts';
import { type LabOptions, withLab } from '../../../../lib/terminal/connect.ts';
import type { OwnSolver } from '../../../../lib/terminal/facets.ts';
import { whileJoined } from '../../../../lib/terminal/own-solver.ts';
import { interrupted, tell } from '../../../../lib/terminal/terminal.ts';
import { moveQuestion } from '../../questions.ts';
import { printPoint, type Stone } from '../../rules/board.ts';
import { type Game, newGame, type Variant } from '../../rules/game.ts';
import { gameOf } from '../../rules/position.ts';
import { ProtocolPlayer, type Terms } from './protocol-player.ts';

/** Past its time for a move. */
const GRACE_MS = 5000;
/** An engine that has crashed is started again within its next answer. */
const RESTART_MS = 30_000;

/** Fails at once, and so before any job begins, if the command is no engine. */
export async function startEngine(command: string, variant: Variant = {}, thinkMs = 1000): Promise<OwnSolver> {
  const terms: Terms = { turnMs: thinkMs, graceMs: GRACE_MS };
  const player = new ProtocolPlayer(command, terms);
  /** The game as the engine knows it, after its last move. */
  let known: { job?: string; size: number; stones: string[] } = { size: newGame(variant).size, stones: [] };
  await player.begin(newGame(variant)).catch((error: unknown) => {
    throw new Failure('bad-input', `The engine ${messageOf(error)}`);
  });

  return {
    answerMs: thinkMs + GRACE_MS + RESTART_MS,
    close: () => player.close(),
    advice: (name) => `To go on with this engine, run "tablehand gomoku host ${name} --engine COMMAND" and resume.`,
    async answer({ kind, job, request }, signal) {
      if (kind !== moveQuestion.kind) throw new Error('A Gomocup engine can only choose moves in Gomoku.');
      const { budgetMs, ...played } = validate(moveQuestion.request, request, 'The question');
      const game = inTurn(gameOf(played));
      const [before, stones] = [known, game.stones.map(printPoint)];
      known = { size: game.size, stones: [] };
      // One that thinks on would take the next question for part of this one.
      signal.addEventListener('abort', () => void player.close());
      if (before.size !== game.size) await player.close();
      if (before.job !== job || before.stones.join() !== stones.slice(0, -1).join()) {
        terms.turnMs = budgetMs;
        await player.begin(game);
      }
      const move = printPoint(await player.move(game));
      known = { job, size: game.size, stones: [...stones, move] };
      return { move };
    },
  };
}

/** Under Renju an engine tells the colours by the order of the stones, and those of a set-up position have none. */
function inTurn(game: Game): Game {
  const latestFirst = (isOwn: boolean) =>
    game.stones.filter(({ colour }) => (colour === game.toMove) === isOwn).reverse();
  const [theirs, own] = [latestFirst(false), latestFirst(true)];
  const stones = game.stones.flatMap((_, back) => [theirs[back], own[back]]).filter((stone): stone is Stone => !!stone);
  return { ...game, stones: stones.reverse() };
}

export function host(name: string, options: LabOptions & { engine: string }): Promise<void> {
  return withLab(options, async (lab) =>
    whileJoined(lab, name, await startEngine(options.engine), () => {
      tell(`The engine has joined as ${name}. Press Ctrl-C to end it.`);
      return interrupted();
    }),
  );
}
