import { z } from 'zod';
import { Name } from '../messages/names.ts';

export const Nothing = z.object({});
export const OnRig = z.object({ rig: Name });

/** How long a search may take. */
export const BudgetMs = z.int().min(1).max(25_000).default(10_000);
