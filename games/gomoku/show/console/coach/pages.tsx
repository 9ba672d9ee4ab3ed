import type { ComponentType } from 'preact';
import type { PageProps } from '../../../../../lib/console/lab/session.ts';
import { AnalysisPage } from './analysis.tsx';
import { ExercisesPage } from './exercises.tsx';
import { ReviewPage } from './review-source.tsx';
import './style.css';

/** Each is at `#gomoku/NAME`. */
export const COACH_PAGES = new Map<string | undefined, ComponentType<PageProps>>([
  ['review', ReviewPage],
  ['analysis', AnalysisPage],
  ['exercises', ExercisesPage],
]);

export const CoachLinks = ({ current = '' }: { current?: string }) => (
  <nav class="coach-links" aria-label="Gomoku">
    {Object.entries({ '': 'Play', review: 'Review', analysis: 'Analysis', exercises: 'Exercises' }).map(
      ([name, label]) => (
        <a href={name ? `#gomoku/${name}` : '#gomoku'} aria-current={name === current ? 'page' : undefined}>
          {label}
        </a>
      ),
    )}
  </nav>
);
