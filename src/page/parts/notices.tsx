import { usePage } from '../page.ts';
import { Notice } from './text.tsx';

export function Notices() {
  const { data, server, route, ruleAt } = usePage();
  const notices = [
    server?.isConnected === false && 'The server has stopped, so this is the last state seen. Run `rulehold ui` again.',
    server?.problem !== undefined && `This is the last state that could be read. ${server.problem}`,
    route.rule !== undefined && !data.isDraft && !ruleAt.has(route.rule) && `No rule stands at \`${route.rule}\` now.`,
    ...data.notices,
  ];
  return <div role="alert">{notices.map((text) => text && <Notice text={text} />)}</div>;
}
