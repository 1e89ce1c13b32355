import { Download } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { api } from "../api";
import type { LabReport, LabTable, Plot } from "../generated";
import { Bars, Dots } from "../parts/Plots";

const COLOURS = ["var(--blue)", "var(--wax)", "var(--laurel)"];

/** `children` are things to do with the result. */
export function Findings({
  report,
  children,
}: {
  report: LabReport;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <section class="findings" aria-label="Findings">
      <div class="card verdict">
        <h2>{report.title}</h2>
        <div role="status">
          {report.verdicts.map((verdict) => (
            <p key={verdict}>{verdict}</p>
          ))}
        </div>
        <div class="actions">
          {children}
          <a class="button" href={api.labLink("results.csv")} download>
            <Download /> Spreadsheet
          </a>
        </div>
      </div>
      {report.tables.slice(0, 1).map((table) => (
        <Figures key={table.header[0]} table={table} />
      ))}
      {report.scatters.map(({ title, points }) => (
        <div key={title} class="card">
          <h3>{title}</h3>
          <Dots title={title} points={points} axes={["By the tables", "In battle"]} />
          <p class="aside">
            Each dot is an engagement. The nearer the line, the better they agree.
          </p>
        </div>
      ))}
      {report.plots.map((plot) => (
        <Plotted key={plot.title} plot={plot} />
      ))}
      {report.tables.slice(1).map((table) => (
        <Figures key={table.header[0]} table={table} isWide />
      ))}
    </section>
  );
}

function Figures({
  table: { header, rows, note },
  isWide,
}: {
  table: LabTable;
  isWide?: boolean;
}): JSX.Element {
  return (
    <div class={isWide ? "card wide" : "card"}>
      <table>
        <thead>
          <tr>
            {header.map((cell, place) => (
              <th key={place} scope="col">
                {cell}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([label, ...cells]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {cells.map((cell, place) => (
                <td key={place}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="aside">{note}</p>
    </div>
  );
}

function Plotted({
  plot: { title, note, labels, is_a_scale, series: all },
}: {
  plot: Plot;
}): JSX.Element {
  const series = all.map(([name, values], order) => ({
    name,
    values,
    colour: COLOURS[order] ?? "",
  }));
  const most = Math.max(...series.flatMap(({ values }) => values));
  const told = labels.map(
    (label, place) =>
      `${label}: ${series.map(({ values }) => `${values[place]?.toFixed(0)}%`).join(" and ")}`,
  );
  return (
    <div class="card">
      <h3>{title}</h3>
      {is_a_scale ? (
        <Bars title={told.join("; ")} labels={labels} series={series} unit="%" />
      ) : (
        <table class="ranking">
          {labels.map((label, place) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td>
                {series.map(({ name, colour, values }, order) => (
                  <div key={name}>
                    <i
                      class={`swatch-${order}`}
                      style={{ color: colour, width: `${(80 * (values[place] ?? 0)) / most}%` }}
                    />
                    {values[place]?.toFixed(0)}%
                  </div>
                ))}
              </td>
            </tr>
          ))}
        </table>
      )}
      <p class="aside legend">
        {series.length > 1 &&
          series.map(({ name, colour }, order) => (
            <span key={name}>
              <i class={`swatch-${order}`} style={{ color: colour }} /> {name}
            </span>
          ))}
        {note}
      </p>
    </div>
  );
}
