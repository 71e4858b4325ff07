% Towers for Gecode. gecode.py adds the data and the solve item.
%
% Each view is an automaton or a table, and the search places the tallest towers first.

% Gecode's own propagators. Debian's Gecode library has file names that its MiniZinc no longer
% looks for, so the usual globals would be decomposed.
predicate all_different_int(array[int] of var int: x);
predicate inverse_offsets(array[int] of var int: f, int: f_first,
                          array[int] of var int: g, int: g_first);
predicate gecode_table_int(array[int] of var int: x, array[int] of int: tuples);
predicate gecode_regular(array[int] of var int: x, int: states, int: symbols,
                         array[int] of int: next, int: start, set of int: accepting);

int: n;
set of int: N = 1..n;

array[N, N] of var N: grid;
% column[h, r] is where height h stands in row r.
array[N, N] of var N: column;

constraint forall(i in N)(
    all_different_int(row(grid, i)) :: domain /\
    all_different_int(col(grid, i)) :: domain /\
    all_different_int(row(column, i)) :: domain /\
    inverse_offsets(row(grid, i), 1, col(column, i), 1) :: domain
);

% The automaton reads a line's heights, and then n plus its count. Its state is the tallest tower
% so far and the number seen.
function int: state(int: tallest, int: seen) = tallest * (n + 1) + seen + 1;
int: reject = 0;
int: accept = state(n, n) + 1;

function int: next_state(int: tallest, int: seen, int: symbol, int: haido) =
    if symbol > n then
        if tallest = n /\ symbol = n + seen then accept else reject endif
    elseif symbol > tallest /\ seen < n then state(symbol, seen + 1)
    elseif symbol < tallest /\ symbol != haido then state(tallest, seen)
    else reject endif;

% `count` towers are seen along `line`, and among them that of height `haido`, unless it is 0.
predicate view(array[N] of var N: line, var int: count, int: haido) =
    let {
        array[int] of int: next =
            [next_state(tallest, seen, symbol, haido) | tallest, seen in 0..n, symbol in 1..2 * n]
            ++ [reject | symbol in 1..2 * n];
        var n + 1..2 * n: last;
        constraint (last - count = n) :: domain;
    } in gecode_regular(line ++ [last], accept, 2 * n, next, state(0, 0), {accept});

ann: tallest_first = int_search([column[n + 1 - h, r] | h, r in N], input_order, indomain_min);
