export interface RenderRequest {
  target?: string[];
  remove?: string[];
  check?: boolean;
  dryRun?: boolean;
  force?: boolean;
  format: string;
}

/** A finished render, ready to print. */
export interface RenderReport {
  ok: boolean;
  /** It found nothing to change. */
  isIdle: boolean;
  warnings: string[];
  text: string;
}
