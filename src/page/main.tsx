import { render } from 'preact';
import { App } from './app.tsx';
import type { PageData } from './data.ts';

const [mount, holder] = [document.getElementById('app'), document.getElementById('data')];

if (mount && holder) {
  const data: PageData = JSON.parse(holder.textContent);
  const { revision } = holder.dataset;
  render(<App first={data} revision={revision === undefined ? undefined : Number(revision)} />, mount);
}
