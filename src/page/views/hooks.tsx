import type { PermissionRule } from '../../model/hook.ts';
import type { PageHook } from '../data.ts';
import { usePage } from '../page.ts';
import { Empty, Section } from '../parts/blocks.tsx';
import { FindingLink, LayerName, PlaceLink, Prose, Tag } from '../parts/text.tsx';
import { count, placeName } from '../words.ts';
import { Controls, Decisions, HandOffs } from './gate.tsx';

const MOMENTS = ['session-start', 'prompt', 'before-tool', 'after-tool', 'stop', 'other'];
const MOST_SAYINGS = 4;
const EFFECT_TONES = { deny: 'error', ask: 'warning', allow: 'note' } as const;

function NotInForce({ why }: { why?: string }) {
  if (why === undefined) return null;
  return (
    <p class="reason">
      <Tag tone="warning">not in force</Tag>
      <span>
        <Prose text={why} />
      </span>
    </p>
  );
}

/** What a hook can say reaches the model too. */
function Sayings({ hook }: { hook: PageHook }) {
  const { data, scene, href } = usePage();
  const own = data.speech.filter((said) => placeName(said.hook) === placeName(hook) && said.event === hook.event);
  const sayings = own.slice(0, MOST_SAYINGS).map(({ rule: index }) => {
    const rule = data.rules[index];
    return (
      rule && (
        <li>
          <a href={href({ rule: placeName(rule) })}>
            <span class="quiet">says</span> <Prose text={rule.text} />
          </a>
          {Boolean(scene.verdicts.answers[index]?.conflicts.length) && <Tag tone="warning">against a rule</Tag>}
        </li>
      )
    );
  });
  if (own.length === 0) return null;
  return (
    <ul class="sayings">
      {sayings}
      {own.length > MOST_SAYINGS && <li class="quiet">and {count(own.length - MOST_SAYINGS, 'more sentence')}</li>}
    </ul>
  );
}

function HookView(hook: PageHook) {
  const { findingsAt } = usePage();
  const { layer, matcher, action, inactive, isGate } = hook;
  return (
    <div class="side" data-layer={layer}>
      <p class="origin">
        <LayerName layer={layer} /> <PlaceLink place={hook} />
        {matcher && (
          <span>
            on <code>{matcher}</code>
          </span>
        )}
        {isGate && <Tag tone="good">rulehold’s gate</Tag>}
        {findingsAt.get(placeName(hook))?.map((finding) => (
          <FindingLink finding={finding} place={placeName(hook)} />
        ))}
      </p>
      <pre>{action}</pre>
      <Sayings hook={hook} />
      <NotInForce why={inactive} />
    </div>
  );
}

function Permissions({ rules }: { rules: PermissionRule[] }) {
  const [first] = rules;
  if (!first) return null;
  return (
    <div class="side" data-layer={first.layer}>
      <p class="origin">
        <LayerName layer={first.layer} /> <PlaceLink place={first} />
      </p>
      <p class="codes">
        {rules.map(({ rule }) => (
          <code>{rule}</code>
        ))}
      </p>
      <NotInForce why={first.inactive} />
    </div>
  );
}

function PermissionRules({ permissions }: { permissions: PermissionRule[] }) {
  const byEffect = Map.groupBy(permissions, ({ effect }) => effect);
  return (
    <Section title="Permission rules" aside={count(permissions.length, 'rule')}>
      <div class="card events">
        {(['deny', 'ask', 'allow'] as const)
          .filter((effect) => byEffect.has(effect))
          .map((effect) => (
            <div>
              <h3>
                <Tag tone={EFFECT_TONES[effect]}>{effect}</Tag>
              </h3>
              <div>
                {[...Map.groupBy(byEffect.get(effect) ?? [], ({ file, inactive }) => file + inactive).values()].map(
                  (rules) => (
                    <Permissions rules={rules} />
                  ),
                )}
              </div>
            </div>
          ))}
      </div>
    </Section>
  );
}

export function HooksView() {
  const { host, setup } = usePage().scene;
  const hooks = setup.hooks.toSorted((a, b) => MOMENTS.indexOf(a.moment) - MOMENTS.indexOf(b.moment));
  return (
    <>
      <Section title={`Hooks of ${host.name}`} aside="by event, in the order of a session">
        {hooks.length === 0 ? (
          <Empty title="No hooks." run={[`rulehold install --host ${host.id}`]}>
            A control can refuse only through a hook. To install the gate:
          </Empty>
        ) : (
          <div class="card events">
            {[...Map.groupBy(hooks, ({ event }) => event)].map(([event, alike]) => (
              <div>
                <h3>{event}</h3>
                <div>
                  {alike.map((hook) => (
                    <HookView {...hook} />
                  ))}
                </div>
              </div>
            ))}
          </div>
        )}
      </Section>
      {setup.permissions.length > 0 && <PermissionRules permissions={setup.permissions} />}
      <Controls />
      <HandOffs />
      <Decisions />
    </>
  );
}
