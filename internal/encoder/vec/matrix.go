package vec

// A Matrix is a view of numbers as rows and columns. Copies, slices and
// transposes of it share those numbers.
type Matrix struct {
	data             []float32
	rows, cols       int
	rowStep, colStep int
}

// New returns a matrix of zeros.
func New(rows, cols int) Matrix { return View(make([]float32, rows*cols), rows, cols) }

// View returns the matrix whose rows lie one after another at the start of data.
func View(data []float32, rows, cols int) Matrix {
	need(rows >= 0 && cols >= 0 && (cols == 0 || rows <= len(data)/cols), "View of too few numbers")
	return Matrix{data: data[:rows*cols], rows: rows, cols: cols, rowStep: cols, colStep: 1}
}

// Rows returns the number of rows.
func (m Matrix) Rows() int { return m.rows }

// Cols returns the number of columns.
func (m Matrix) Cols() int { return m.cols }

// Row returns row i itself, not a copy. The matrix must not be transposed.
func (m Matrix) Row(i int) []float32 {
	need(m.colStep == 1 && uint(i) < uint(m.rows), "Row out of range or of a transposed matrix")
	return m.data[i*m.rowStep:][:m.cols:m.cols]
}

// T returns the transpose of m.
func (m Matrix) T() Matrix {
	return Matrix{data: m.data, rows: m.cols, cols: m.rows, rowStep: m.colStep, colStep: m.rowStep}
}

// SliceRows returns the rows from i up to, but not including, j.
func (m Matrix) SliceRows(i, j int) Matrix {
	need(0 <= i && i <= j && j <= m.rows, "slice out of range")
	if m.rows = j - i; !m.empty() {
		m.data = m.data[i*m.rowStep:]
	}
	return m
}

// SliceCols returns the columns from i up to, but not including, j.
func (m Matrix) SliceCols(i, j int) Matrix { return m.T().SliceRows(i, j).T() }

func (m Matrix) empty() bool { return m.rows == 0 || m.cols == 0 }

func (m Matrix) at(i, j int) *float32 { return &m.data[i*m.rowStep+j*m.colStep] }

// clone returns a copy of m that is stored row by row.
func (m Matrix) clone() Matrix {
	c := New(m.rows, m.cols)
	for i := range m.rows {
		row := c.Row(i)
		for j := range row {
			row[j] = *m.at(i, j)
		}
	}
	return c
}
