/** Where terrain can be made. */
export const COMPUTE_CHOICES = ['auto', 'gpu', 'cpu'] as const;
