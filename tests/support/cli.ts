import { CLI, run } from '../../scripts/benchmarks/labs/private-lab.ts';

/** Runs the built command. `lines` and `json` read its standard output. */
export async function tablehand(args, env = {}, input = undefined) {
  const result = await run(CLI, args, { env, input });
  return {
    ...result,
    get lines() {
      return result.stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line));
    },
    get json() {
      return JSON.parse(result.stdout);
    },
  };
}
