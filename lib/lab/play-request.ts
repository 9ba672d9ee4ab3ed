import { pluginOf } from '../../contracts/games/installed.ts';
import { CommonStart, type PlayRequest } from '../../contracts/lab/operator.ts';
import { CommonDeal, type Deal } from '../../contracts/lab/simulation.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import type { Bus } from '../bus/bus.ts';

/** What the planner is asked and, if the table is to be set, what the simulator is. Fails if a field would have no effect. */
export function partsOfPlay(rig: string, { deal, ...request }: PlayRequest, isSimulated: boolean) {
  const { game } = request;
  const plugin = pluginOf(game);
  if (!plugin) throw new Failure('bad-input', `This lab has no game named ${game}.`);
  const { settings = {}, deal: dealt = {} } = plugin.fields ?? {};
  const given = Object.entries(request).filter(([, value]) => value !== undefined);
  const among = (shape: object) => Object.fromEntries(given.filter(([name]) => Object.hasOwn(shape, name)));
  const start = { ...among({ ...CommonStart.shape, ...settings }), rig, game };
  const table = { ...among({ ...CommonDeal.shape, ...settings, ...dealt }), game };

  const foreign = given.find(([name]) => (name === 'opponent' ? !plugin.isForTwo : !(name in start || name in table)));
  if (foreign) throw new Failure('bad-input', `"${foreign[0]}" does not apply to ${game}.`);
  if (deal && isSimulated) return { start, deal: table };
  const idle = given.find(([name, value]) => (name === 'opponent' ? value === 'simulated' : !(name in start)));
  if (!idle) return { start };
  const why = deal ? `no simulator is running for rig ${rig}` : 'none was asked for';
  throw new Failure('bad-input', `"${idle[0]}" applies to a simulated deal, but ${why}.`);
}

/** Refuses a deal that could not be played, and changes nothing. */
export async function vetDeal(bus: Bus, rig: string, deal: Deal): Promise<void> {
  await pluginOf(deal.game)!.vetDeal?.(deal, (contract, question) => bus.call(contract, { rig }, question));
}
