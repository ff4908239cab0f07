// All that `hook` rarely needs: the policy's parser, the linters, and the moments other than a tool call.
export { answerHook } from '../../gate/answer.ts';
