// What `hook` needs only for a write under a write control, or under a tool control.
export { toolObjections } from '../../gate/tools.ts';
export { writeObjections } from '../../gate/writes.ts';
