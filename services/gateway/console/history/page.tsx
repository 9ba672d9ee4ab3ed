import { useEffect } from 'preact/hooks';
import type { PageProps } from '../../../../lib/console/lab/session.ts';
import { JobDetails } from './job.tsx';
import { JobsList } from './list.tsx';
import './style.css';

export function HistoryPage({ session, path: [job] }: PageProps) {
  useEffect(() => scrollTo(0, 0), [job]);
  return job ? <JobDetails key={job} session={session} name={job} /> : <JobsList session={session} />;
}
