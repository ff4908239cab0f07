import path from 'node:path';
import { serveAsJanitor } from '../../workspace/janitor.ts';

// It removes the folder that it is given, so it takes only one of ours.
const [folder = ''] = process.argv.slice(2);
if (/^rulehold-\w{6}$/.test(path.basename(folder))) void serveAsJanitor(folder);
