import { penAndPaper } from '../../lib/simulation/paper/index.ts';

/** A blank sheet, unless the job is set up for a game. */
export default penAndPaper({});
