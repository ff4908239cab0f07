import './cli.ts';
