import type { Answer, Message } from './script.ts';

export type Turn = Exclude<Answer, { kind: 'fail' }>;

/** A JSON body, or server-sent events. */
export type ApiReply = { json: object } | { events: { name?: string; data: object | string }[] };

/** The wire format of one model API. */
export interface ModelApi {
  /** Whether a path asks the model for a turn. Any other gets a 404. */
  serves(pathname: string): boolean;
  read(body: unknown): { tools: string[]; messages: Message[] };
  /** `id` is unique within a run. */
  reply(turn: Turn, request: { id: string; pathname: string; body: unknown }): ApiReply;
}

export const asText = (input: object | string): string => (typeof input === 'string' ? input : JSON.stringify(input));
