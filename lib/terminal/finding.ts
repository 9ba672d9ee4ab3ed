export interface Finding {
  check: string;
  verdict: 'ok' | 'warning' | 'failed';
  found: string;
  fix?: string;
}

export const fine = (check: string, found: string): Finding => ({ check, verdict: 'ok', found });
export const warning = (check: string, found: string, fix?: string): Finding => ({
  check,
  verdict: 'warning',
  found,
  fix,
});
export const failed = (check: string, found: string, fix?: string): Finding => ({
  check,
  verdict: 'failed',
  found,
  fix,
});
