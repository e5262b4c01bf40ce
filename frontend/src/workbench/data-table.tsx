interface Props {
  label: string;
  columns: string[];
  rows: string[][];
}

/** A small table, which scrolls if it outgrows the side panel. */
export function DataTable({ label, columns, rows }: Props) {
  return (
    <div class="data-table">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, i) => (
            <tr key={i}>
              {row.map((cell, j) => (
                <td key={j}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
