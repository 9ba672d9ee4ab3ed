export { pathLength, shortRoute } from '../../contracts/route.ts';
