import { solve } from '../think/solve.ts';

export const codeOf = (attempt) => {
  try {
    attempt();
    return 'solved';
  } catch (error) {
    return error.code ?? error;
  }
};

export const outcome = (game, id) => codeOf(() => solve({ game, id }, 20_000));
