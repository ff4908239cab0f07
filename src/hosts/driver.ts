/** How to run one host headless. */
export interface Driver {
  executable: string;
}
