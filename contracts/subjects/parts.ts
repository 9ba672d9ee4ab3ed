import { z } from 'zod';
import { Name } from '../names.ts';

export const Nothing = z.object({});
export const OnRig = z.object({ rig: Name });
