import { readFile } from 'node:fs/promises';

/** Of one of the services that this "tablehand up" has started. */
export async function pidOf({ pid: up }, service) {
  const children = (await readFile(`/proc/${up}/task/${up}/children`, 'utf8')).trim().split(' ');
  const commands = await Promise.all(children.map((pid) => readFile(`/proc/${pid}/cmdline`, 'utf8')));
  return Number(children.find((_, at) => commands[at].endsWith(`\0${service}\0`)));
}
