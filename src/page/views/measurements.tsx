import { Empty } from '../parts/blocks.tsx';

export function MeasurementsView() {
  return (
    <Empty title="Nothing is measured yet." run={['rulehold probe --help']}>
      That a rule is sent does not show that it is followed. To count how often it is:
    </Empty>
  );
}
