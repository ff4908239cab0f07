import { loader } from '../../src/hosts/claude/loading.ts';
import { testRecordedCases } from '../support/loading-cases.ts';

testRecordedCases(loader, 'claude');
testRecordedCases(loader, 'claude-more');
