import { usePage } from '../page.ts';
import { Icon } from '../parts/icon.tsx';
import { LayerName, Path, Prose, Tag } from '../parts/text.tsx';
import { placeName } from '../words.ts';
import { Enforced, Followed, Sent, Wins } from './answers.tsx';
import { MoveActions } from './move.tsx';

export function RulePanel({ index }: { index: number }) {
  const { data, scene, route, href, findingsAt } = usePage();
  const rule = data.rules[index];
  if (!rule) return null;
  const { file, line, layer, text, under, leadIn } = rule;
  const answers = scene.verdicts.answers[index];
  const isSpeech = data.speech.some((said) => said.rule === index);
  const findings = Map.groupBy(findingsAt.get(placeName(rule)) ?? [], ({ check }) => check);
  return (
    <aside class="panel" aria-label="Rule" key={index}>
      <div class="panel-head" data-layer={layer}>
        <p class="origin">
          <LayerName layer={layer} /> <Path file={file} line={line} />
          <a class="bare" href={href({ rule: undefined })} aria-label="Close the rule">
            <Icon name="close" />
          </a>
        </p>
        {(under ?? leadIn) !== undefined && (
          <p class="quiet" dir="auto">
            <Prose text={[under, leadIn].filter(Boolean).join(' › ')} />
          </p>
        )}
        <h2 dir="auto" class={text.length > 160 ? 'long' : ''}>
          <Prose text={text} />
        </h2>
        <p class="links">
          {route.view !== 'stack' && !isSpeech && (
            <a href={href({ view: 'stack', q: undefined, layer: undefined })}>Show in the stack</a>
          )}
          {route.view !== 'findings' &&
            Array.from(findings, ([check, [first]]) => (
              <a href={href({ view: 'findings', check, q: placeName(rule) })}>
                See the finding <Tag tone={first?.severity}>{check}</Tag>
              </a>
            ))}
        </p>
      </div>
      <Sent index={index} />
      {data.isDraft ? (
        <p class="answer">Checking for conflicts, controls and counts…</p>
      ) : (
        <>
          <Wins {...answers} />
          <Enforced {...answers} />
          <Followed rule={rule} {...answers} />
        </>
      )}

      {!isSpeech && <MoveActions rule={rule} />}
    </aside>
  );
}
