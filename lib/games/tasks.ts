import { type Plugin, plugins } from '../../contracts/games/installed.ts';
import type { Call } from '../../contracts/messages/contract.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import { loadFacets } from './facets.ts';

const FACETS = { vision: 'see', solver: 'think' };

/** A worker's own tasks and those of every game, by subject. The broker lets it hear only subjects under its name. */
export async function loadTasks<Task extends { contract: Call }>(
  service: keyof typeof FACETS,
  own: Task[] = [],
): Promise<Map<string, Task>> {
  const prefix = `tablehand.rpc.${service}.`;
  const all = new Map(own.map((task) => [task.contract.subject, task]));
  const facets = await loadFacets<{ tasks?: Task[] }, Plugin>(plugins(), FACETS[service]);
  for (const [{ name }, { tasks = [] }] of facets) {
    for (const task of tasks) {
      const { subject } = task.contract;
      if (!subject.startsWith(prefix) || !/^[\w.-]+$/.test(subject) || all.has(subject)) {
        const rule = `it needs a subject of its own, such as ${prefix}${name}.WORD`;
        throw new Failure('invalid-config', `The game ${name} cannot serve ${subject}; ${rule}.`);
      }
      all.set(subject, task);
    }
  }
  for (const { name, subjects = {} } of plugins()) {
    const unserved = Object.values(subjects).find(({ subject }) => subject.startsWith(prefix) && !all.has(subject));
    if (unserved) {
      const fault = `no facet "${FACETS[service]}" with that among its "tasks"`;
      throw new Failure('invalid-config', `The game ${name} declares ${unserved.subject}, but has ${fault}.`);
    }
  }
  return all;
}
