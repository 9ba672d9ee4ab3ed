import { useLayoutEffect } from 'preact/hooks';
import { useRemembered } from '../../../../lib/console/hooks.ts';
import { Icon } from '../../../../lib/console/icons.tsx';

const systemTheme = () => (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');

/** Switching back to the system's theme follows the system again. */
export function ThemeButton() {
  const [chosen = '', choose] = useRemembered('theme');
  useLayoutEffect(() => void (document.documentElement.dataset.theme = chosen), [chosen]);
  const other = (chosen || systemTheme()) === 'dark' ? 'light' : 'dark';
  const label = `Switch to the ${other} theme`;
  return (
    <button class="bare" aria-label={label} title={label} onClick={() => choose(other === systemTheme() ? '' : other)}>
      <Icon name={other === 'dark' ? 'moon' : 'sun'} />
    </button>
  );
}
