import { usePage } from '../page.ts';
import { Empty, Section, Table } from '../parts/blocks.tsx';
import { PlaceLink, Prose, Tag } from '../parts/text.tsx';
import { moment } from '../words.ts';

const MODES: Record<string, string> = { deny: 'Refuses', ask: 'Asks about', log: 'Only logs' };
const VERDICTS = { deny: ['refused', 'error'], ask: ['asked', 'warning'], pass: ['logged', 'note'] } as const;

export function Controls() {
  const { controls } = usePage().data;
  return (
    <Section title="Controls" aside="what the gate holds an agent to">
      {controls.length === 0 ? (
        <Empty title="No controls, so every rule is prose only." run={['rulehold init']} />
      ) : (
        <Table columns={['Control', 'What it does', 'Contexts', 'Declared at']}>
          {controls.map((control) => (
            <tr>
              <th scope="row">{control.id}</th>
              <td>
                <Prose text={`${MODES[control.mode]} ${control.guards}`} />
              </td>
              <td class="quiet">{control.contexts.join(', ') || 'all contexts'}</td>
              <td>
                <PlaceLink place={control} />
              </td>
            </tr>
          ))}
        </Table>
      )}
    </Section>
  );
}

export function HandOffs() {
  const { handOffs } = usePage().data;
  if (handOffs.length === 0) return null;
  const aside = <Prose text="pushes left to someone else; `rulehold audit` asks the remote" />;
  return (
    <Section title="Open hand-offs" aside={aside}>
      <Table columns={['When', 'State', 'Commit', 'Left to', 'Due']}>
        {handOffs.map(({ status, time, dueBy, commit, branch, owner }) => (
          <tr>
            <td class="quiet when">{moment(time)}</td>
            <td>
              <Tag tone={status === 'overdue' ? 'error' : 'warning'}>{status.replace('-', ' ')}</Tag>
            </td>
            <td>
              <code>{commit.slice(0, 7)}</code> on {branch ?? 'a detached head'}
            </td>
            <td>{owner ?? 'nobody in particular'}</td>
            <td class="quiet when">{moment(dueBy)}</td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}

export function Decisions() {
  const { decisions, repoOnly, controls, hosts } = usePage().data;
  if (repoOnly) return <p class="aside-note">Decisions and hand-offs are personal, so this page leaves them out.</p>;
  if (decisions.length + controls.length === 0) return null;
  return (
    <Section title="Recent decisions" aside="calls that went against a control, newest first">
      {decisions.length === 0 ? (
        <Empty title="No call has gone against a control here." run={['rulehold drill']}>
          To prove that the controls can refuse:
        </Empty>
      ) : (
        <Table columns={['When', 'Verdict', 'What', 'Control', 'Agent']}>
          {decisions.map(({ time, host, tool, verdict, control, subject, moment: at }) => (
            <tr>
              <td class="quiet when">{moment(time)}</td>
              <td>
                <Tag tone={VERDICTS[verdict][1]}>{VERDICTS[verdict][0]}</Tag>
              </td>
              <td>
                <code>{subject ?? tool ?? at}</code>
              </td>
              <td>{control}</td>
              <td class="quiet">{hosts.find(({ id }) => id === host)?.name ?? host}</td>
            </tr>
          ))}
        </Table>
      )}
    </Section>
  );
}
