// What records call the rules. Many name only the opening rule, which implies the rule that it is played under.
import type { Rule } from '../board.ts';

const OTHER_GAMES = /caro|pente|ninuki|connect\W?6|\bomok/i;

/** The first that fits counts, so "Standard Renju" is Renju, and "Freestyle Swap2" is freestyle. */
const NAMES: [Rule, RegExp][] = [
  ['freestyle', /free\W?style|five\W?or\W?more|\bno\W?forbid|[无無]禁/i],
  ['renju', /renju|[連连]珠|有禁|р[эе]ндзю|렌주/i],
  ['standard', /standard|exact/i],
  ['renju', /\brif\b|yamaguchi|soos.{1,2}rv|taraguchi|tarannikov|sakata|jonsson/i],
  ['standard', /swap\W?2|\b(long)?pro\b/i],
  ['freestyle', /go\W?moku|gobang|five\W?in\W?a\W?row|swap|^free$|五子棋|五目/i],
];

export const isOtherGame = (name: string): boolean => OTHER_GAMES.test(name);

export const ruleNamed = (name: string): Rule | undefined =>
  isOtherGame(name) ? undefined : NAMES.find(([, names]) => names.test(name.replaceAll('_', ' ')))?.[0];
