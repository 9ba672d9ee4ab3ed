import { readFile } from 'node:fs/promises';

/** Of one service of a lab that "tablehand up" runs. */
export async function pidOf(lab, service) {
  const children = (await readFile(`/proc/${lab.pid}/task/${lab.pid}/children`, 'utf8')).trim().split(' ');
  const commands = await Promise.all(children.map((pid) => readFile(`/proc/${pid}/cmdline`, 'utf8')));
  return Number(children.find((_, at) => commands[at].endsWith(`\0${service}\0`)));
}
