import type { z } from 'zod';
import { count, narrateDuel } from '../../../../contracts/jobs/narration.ts';
import { Failure } from '../../../../contracts/messages/failure.ts';
import type { Lab } from '../../../../lib/lab/lab.ts';
import { latestJob } from '../../../../lib/storage/journal.ts';
import { type LabOptions, withLab, withRig } from '../../../../lib/terminal/connect.ts';
import { startOn, type StartOptions, waitForOutcome } from '../../../../lib/terminal/following.ts';
import { explain } from '../../../../lib/terminal/remedies.ts';
import { answer } from '../../../../lib/terminal/terminal.ts';
import { type Colour, printPoint } from '../../rules/board.ts';
import { forbiddenPoints } from '../../rules/game.ts';
import { gameOf, winningLine } from '../../rules/position.ts';
import { sgfOf } from '../../rules/record.ts';
import type { Invitation, JoinRequest } from '../../schemas/guest.ts';
import type { GomokuJob, Match, MatchAction } from '../../schemas/match.ts';
import type { BoardErrand } from '../../simulate/fields.ts';
import { actInMatch, inviteGuests, joinFriend } from '../../subjects.ts';
import { narrateAssessment, narrateChoice, narrateHint, narrateResult, narrateSettings } from '../commentary.ts';
import { drawBoard, marked } from './board-diagram.ts';

export function act(action: MatchAction, options: LabOptions): Promise<void> {
  return withLab(options, async (lab) => {
    const job: GomokuJob = await lab.askPlanner(actInMatch, { rig: await lab.chooseRig(options.rig), action });
    answer(options, job, acknowledge(action, job.match!));
  });
}

function acknowledge(action: MatchAction, match: Match): string {
  const { hint, moves } = match;
  switch (action.type) {
    case 'moved':
      return 'The robot is looking at the board.';
    case 'hint':
      return narrateHint(hint!);
    case 'take-back':
      return `Taken back, to ${moves.at(-1) ?? 'the start'}. Take the later stones off the board.`;
    case 'correct':
      return `Taking ${action.point} for ${action.content}.`;
    case 'resign':
      return narrateResult('won', match)!;
    case 'choose':
    case 'friend-chooses':
      return `You have chosen ${narrateChoice(action.choice)}.`;
    case 'friend-moves':
      return `The robot is placing ${action.point}.`;
    case 'friend-resigns':
      return narrateResult('lost', match)!;
  }
}

export function sendHand(errand: BoardErrand, options: LabOptions): Promise<void> {
  return withRig(options, async (lab, rig) => {
    const whole =
      errand.type === 'place'
        ? { ...errand, colour: errand.colour ?? (await colourAskedFor(lab, rig, errand.point)) }
        : errand;
    await lab.sendHand(rig, whole);
    answer(options, whole, 'The hand has been, and left.');
  });
}

async function colourAskedFor(lab: Lab, rig: string, point: string): Promise<Colour | undefined> {
  const job: GomokuJob | undefined = await latestJob(lab.bus, rig);
  const content = job?.request?.fixes?.find((fix) => fix.point === point)?.content;
  if (!content && job?.match?.opening) return gameOf(job.match).toMove;
  return content === 'empty' ? undefined : content;
}

export const show = (id: string | undefined, options: LabOptions): Promise<void> =>
  withMatch(id, options, (job) => answer(options, job, describeMatch(job)));

export const sgf = (id: string | undefined, options: LabOptions): Promise<void> =>
  withMatch(id, options, (job) => answer(options, { job: job.job, sgf: sgfOf(job) }, sgfOf(job).trimEnd()));

export const invite = (id: string | undefined, options: LabOptions & { camera?: boolean; renew?: boolean }) =>
  withMatch(id, options, async ({ job }, lab) => {
    const invitation = await invitationTo(lab, { job, showsCamera: options.camera, renew: options.renew });
    answer(options, invitation, linksIn(invitation));
  });

export async function invitationTo(lab: Lab, request: z.input<typeof inviteGuests.request>): Promise<Invitation> {
  await lab.require('gateway');
  return lab.bus.call(inviteGuests, {}, request);
}

export function join(request: JoinRequest, options: StartOptions): Promise<void> {
  return withLab(options, async (lab) => {
    await lab.require('gateway');
    const rig = await lab.chooseRig(options.rig);
    const start = (replaces: string | null) => lab.bus.call(joinFriend, {}, { ...request, rig, replaces });
    await waitForOutcome(lab, await startOn(lab, rig, options, start), options);
  });
}

export const linksIn = ({ playerLink, spectatorLink, trouble }: Invitation): string =>
  [playerLink && `To play: ${playerLink}`, `To watch: ${spectatorLink}`, trouble].filter(Boolean).join('\n');

const withMatch = (id: string | undefined, options: LabOptions, work: (job: GomokuJob, lab: Lab) => unknown) =>
  withLab(options, async (lab) => {
    const job: GomokuJob | undefined = await (id ? lab.job(id) : latestJob(lab.bus, await lab.chooseRig(options.rig)));
    const lack = id ? `Job ${id} is no` : 'The rig has no';
    if (!job?.match) throw new Failure('not-found', `${lack} game of Gomoku; run "tablehand play gomoku".`);
    await work(job, lab);
  });

export function describeMatch(job: GomokuJob): string {
  const match = job.match!;
  const { moves, assessment, hint, chosen } = match;
  const result = narrateDuel(job.outcome, job) ?? narrateResult(job.outcome, match);
  const standing = result ?? (job.error && explain(job.error)) ?? job.request?.instruction;
  return [
    `Job ${job.job} ${job.outcome ? 'ended' : `is ${job.state}`} after ${count(moves.length, 'move')}. ${narrateSettings(match, job)}`,
    ...drawMatch(job),
    moves.length > 0 && `Moves: ${moves.join(' ')}`,
    !result && assessment && narrateAssessment(assessment),
    !result && hint && narrateHint(hint),
    standing ?? (chosen && `The robot is playing ${chosen}.`),
  ]
    .filter(Boolean)
    .join('\n');
}

/** No lines until the match has seen its board. docs/games/gomoku.md explains the marks. */
export function drawMatch({ match, request }: GomokuJob): string[] {
  if (!match?.position) return [];
  const game = gameOf(match);
  return drawBoard(game, {
    ...marked(game.outcome ? [] : forbiddenPoints(game).map(printPoint), '!'),
    ...marked(match.moves.slice(-1), '()'),
    ...marked(match.hint ? [match.hint.move] : [], '*'),
    ...marked(request?.fixes?.map(({ point }) => point) ?? [], '[]'),
    ...marked(winningLine(game).map(printPoint), game.outcome === 'black' ? '#' : '@'),
  });
}
