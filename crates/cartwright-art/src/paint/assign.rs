//! The assignment problem, by the Hungarian method.

/// Gives each row a column of its own so that the total cost is least.
/// There must be at least as many columns as rows.
pub(super) fn cheapest(costs: &[Vec<i64>]) -> Vec<usize> {
    let columns = costs.first().map_or(0, Vec::len);
    // Each new row starts in an extra column and pushes others along the cheapest chain of moves.
    let start = columns;
    let mut row_in: Vec<Option<usize>> = vec![None; columns + 1];
    let mut row_price = vec![0; costs.len()];
    let mut column_price = vec![0; columns + 1];
    for new_row in 0..costs.len() {
        row_in[start] = Some(new_row);
        let mut slack = vec![i64::MAX; columns];
        let mut reached_from = vec![start; columns];
        let mut visited = vec![false; columns + 1];
        let mut column = start;
        while let Some(row) = row_in[column] {
            visited[column] = true;
            let (mut step, mut nearest) = (i64::MAX, start);
            for next in (0..columns).filter(|&next| !visited[next]) {
                let reduced = costs[row][next] - row_price[row] - column_price[next];
                if reduced < slack[next] {
                    (slack[next], reached_from[next]) = (reduced, column);
                }
                if slack[next] < step {
                    (step, nearest) = (slack[next], next);
                }
            }
            for other in 0..=columns {
                if let (true, Some(row)) = (visited[other], row_in[other]) {
                    row_price[row] += step;
                    column_price[other] -= step;
                } else {
                    slack[other] -= step;
                }
            }
            column = nearest;
        }
        while column != start {
            row_in[column] = row_in[reached_from[column]];
            column = reached_from[column];
        }
    }
    let mut choices = vec![0; costs.len()];
    for (column, row) in row_in[..columns].iter().enumerate() {
        if let Some(row) = *row {
            choices[row] = column;
        }
    }
    choices
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_row_gives_up_its_favourite_when_that_costs_less_overall() {
        let costs = [vec![1, 2, 50, 60], vec![2, 40, 50, 60], vec![9, 3, 5, 60]];
        assert_eq!(super::cheapest(&costs), [1, 0, 2]);
    }
}
