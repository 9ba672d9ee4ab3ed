import { z } from 'zod';
import { Name } from '../messages/names.ts';

export const Nothing = z.object({});
export const OnRig = z.object({ rig: Name });
