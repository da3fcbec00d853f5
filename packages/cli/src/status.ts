/** The exit statuses, on which scripts rely. */
export const Status = { success: 0, failure: 1, wrongUsage: 2 } as const;
