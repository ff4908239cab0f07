const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

export const DURATION = /^[1-9]\d{0,5}[smhdw]$/;

/** `written` matches DURATION. */
export const durationMs = (written: string): number => Number.parseInt(written, 10) * (UNIT_MS[written.slice(-1)] ?? 0);
