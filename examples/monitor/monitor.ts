// Prints the rigs, and then what happens on them. Run: node --import tablehand/register monitor.ts
import { Lab } from 'tablehand/client';

const lab = new Lab();
/** Names and labels are other people's text, which must not steer the terminal. */
const print = (line: string) => console.log(line.replaceAll(/\p{Cc}/gu, ' '));

const { rigs, problems } = await lab.status();
for (const { rig, state, job } of rigs) print(`${rig} is ${state}${job ? `; ${job.job} is ${job.state}` : ''}`);
problems.forEach(print);

const subjects = ['tablehand.event.*.job.>', 'tablehand.event.*.status'];
for await (const { time = '', rig, job, text, quiet, data } of lab.events({ subjects })) {
  const { type, state } = data as Record<string, string | undefined>;
  if (!quiet) print(`${time.slice(11, 19)} ${job ?? rig}: ${text ?? state ?? type}`);
}
