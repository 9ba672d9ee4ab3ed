export interface Finding {
  check: string;
  verdict: 'ok' | 'warning' | 'failed';
  found: string;
  fix?: string;
}

const finding =
  (verdict: Finding['verdict']) =>
  (check: string, found: string, fix?: string): Finding => ({ check, verdict, found, fix });

export const fine = finding('ok');
export const warning = finding('warning');
export const failed = finding('failed');
