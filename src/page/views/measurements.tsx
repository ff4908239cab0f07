import type { PageMeasurement, PageTable, Plot } from '../data.ts';
import { usePage } from '../page.ts';
import { Empty, Table } from '../parts/blocks.tsx';
import { Axis, Figures, Interval } from '../parts/interval.tsx';
import { Notice, PlaceLink, Prose, Tag } from '../parts/text.tsx';

function PlotView({ title, counted, rates }: Plot) {
  return (
    <div class="plot">
      <h3>
        {title} <span class="quiet">runs {counted}</span>
      </h3>
      {rates.map((rate) => (
        <div class="rate" data-layer={rate.name.split(',')[0]}>
          <span>{rate.name}</span>
          <Interval {...rate} />
          <Figures {...rate} />
        </div>
      ))}
    </div>
  );
}

const TableView = ({ title, header, rows, note }: PageTable) => (
  <div class="plot">
    <h3>{title}</h3>
    <Table columns={header}>
      {rows.map((row) => (
        <tr>
          {row.map((cell, at) => (
            <td data-column={header[at]}>{cell}</td>
          ))}
        </tr>
      ))}
    </Table>
    <p class="footnote">{note}</p>
  </div>
);

function MeasurementView({ kind, title, source, record, warnings, plots, tables, notes }: PageMeasurement) {
  return (
    <article class="card measurement">
      <h2>
        <Tag>{kind}</Tag> <Prose text={title} />
      </h2>
      <p class="origin quiet">
        {source} {record && <PlaceLink place={record} />}
      </p>
      {warnings.map((warning) => (
        <Notice text={warning} />
      ))}
      {plots.map((plot) => (
        <PlotView {...plot} />
      ))}
      <div class="rate">
        <span />
        <Axis />
      </div>
      {tables.length > 0 && (
        <details>
          <summary>Tests and tables</summary>
          {tables.map((table) => (
            <TableView {...table} />
          ))}
        </details>
      )}
      {notes.map((note) => (
        <p class="footnote">
          <Prose text={note} />
        </p>
      ))}
    </article>
  );
}

export function MeasurementsView() {
  const { measurements } = usePage().data;
  if (measurements.length === 0) {
    return (
      <Empty title="Nothing is measured yet." run={['rulehold probe --dry-run']}>
        That a rule is sent does not show that it is followed. To see what a count would take, without spending a token:
      </Empty>
    );
  }
  return (
    <>
      <div class="summary">
        <p class="lead">
          <b>What was counted</b>
          <span class="quiet">a dot is the share of runs, and a bar its 95% Wilson interval</span>
        </p>
      </div>
      {measurements.map((measurement) => (
        <MeasurementView {...measurement} />
      ))}
    </>
  );
}
