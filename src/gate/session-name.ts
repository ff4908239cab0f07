/** A session's id as a file name. Not `replace`: V8 would compile it to machine code in every hook call. */
export function sessionName(session: string): string {
  const plain = session.split(/[^\w-]/).join('_');
  return `session-${plain.slice(0, 100)}`;
}
