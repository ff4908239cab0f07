import { GATE_TIMEOUT_S, type GateCall, missingMessage, plainCommand } from '../hooks/gate-command.ts';
import { LAUNCHER_FOLDER } from '../hooks/launcher.ts';

function commandOf(gate: GateCall, platform: NodeJS.Platform): string {
  return platform === 'win32' ? plainCommand(gate, (word) => `"${word}"`) : plainCommand(gate);
}

/** The plugin that hands each event to the gate. It imports no package, so it loads without a network. */
export const pluginText = (gate: GateCall, platform: NodeJS.Platform): string => `\
// Written by \`rulehold install\`, which replaces any change to it.
import { exec } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';

const COMMAND = ${JSON.stringify(commandOf(gate, platform))};
const MISSING = ${JSON.stringify(missingMessage(gate))};
const HARMLESS = ['read', 'glob', 'grep', 'list', 'question'];
const PATH = [path.join(os.homedir(), '${LAUNCHER_FOLDER}'), process.env.PATH].join(path.delimiter);

// Undefined if the gate gave no answer.
const runGate = (payload) =>
  new Promise((resolve) => {
    const options = { cwd: payload.cwd, env: { ...process.env, PATH }, timeout: ${GATE_TIMEOUT_S * 1000} };
    const child = exec(COMMAND, options, (error, stdout) => {
      try {
        resolve(error ? undefined : JSON.parse(stdout || '{}'));
      } catch {
        resolve(undefined);
      }
    });
    child.stdin.on('error', () => {}).end(JSON.stringify(payload));
  });

export const Rulehold = async ({ client, directory }) => {
  const sessions = new Map();
  const subagents = new Set();
  const ask = async (event, session, fields) => {
    const reply = await runGate({ hook_event_name: event, session_id: session, cwd: directory, ...fields });
    const message = reply ? reply.notice : event === 'session.created' && MISSING;
    if (message) client?.tui?.showToast({ body: { message, variant: 'warning' } }).catch(() => {});
    return reply;
  };

  return {
    'tool.execute.before': async ({ tool, sessionID }, { args }) => {
      const reply = await ask('tool.execute.before', sessionID, { tool_name: tool, tool_input: args });
      if (reply ? reply.refusal : !HARMLESS.includes(tool)) throw new Error(reply?.refusal ?? MISSING);
    },

    'tool.execute.after': async ({ tool, sessionID, args }, result) => {
      const reply = await ask('tool.execute.after', sessionID, { tool_name: tool, tool_input: args });
      const text = reply?.refusal ?? reply?.context;
      if (text && typeof result?.output === 'string') result.output += \`\\n\\n\${text}\`;
    },

    // The host does not wait for its own event at a session's start, so the first message stands in for it.
    'chat.message': async ({ sessionID }, { parts }) => {
      if (subagents.has(sessionID)) return;
      if (!sessions.has(sessionID)) sessions.set(sessionID, { start: await ask('session.created', sessionID) });
      const prompt = parts.flatMap((part) => (part.type === 'text' && !part.synthetic ? part.text : [])).join('\\n');
      sessions.get(sessionID).prompt = await ask('chat.message', sessionID, { prompt });
    },

    'experimental.chat.system.transform': async ({ sessionID }, { system }) => {
      const { start, prompt } = sessions.get(sessionID) ?? {};
      system.push(...[start?.context, prompt?.context].filter(Boolean));
    },

    event: async ({ event: { type, properties } }) => {
      if (type === 'session.created' && properties.info.parentID) subagents.add(properties.info.id);
      const session = type === 'session.idle' && sessions.get(properties.sessionID);
      if (!session) return;
      const id = properties.sessionID;
      const reply = await ask('session.idle', id, { stop_hook_active: session.resumed === true });
      session.resumed = Boolean(reply?.refusal) && !session.resumed;
      if (!session.resumed) return;
      await client.session.promptAsync({ path: { id }, body: { parts: [{ type: 'text', text: reply.refusal }] } });
    },
  };
};
`;
