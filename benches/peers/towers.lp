% Towers for clingo. clingo.py adds the constant n and these facts, in which X and Y are cells and V
% is a view:
%   line(V, P, X)   given(X, H)   lower(X, Y)   count(V, K)   parity(V, M)   haido(V, H)
%   count_weight(V, W)   cell_weight(X, W)

number(1..n).
cell((R, C)) :- number(R), number(C).

{ has(X, H) : number(H) } = 1 :- cell(X).
:- number(R), number(H), not { has((R, C), H) : number(C) } = 1.
:- number(C), number(H), not { has((R, C), H) : number(R) } = 1.
:- given(X, H), not has(X, H).

compared(X; Y) :- lower(X, Y).
at_least(X, H) :- has(X, H), compared(X).
at_least(X, H - 1) :- at_least(X, H), H > 1.
:- lower(X, Y), at_least(X, H), not at_least(Y, H + 1).

% One of the first P towers has height H or more.
reaches(V, P, H) :- line(V, P, X), has(X, H).
reaches(V, P, H - 1) :- reaches(V, P, H), H > 1.
reaches(V, P + 1, H) :- reaches(V, P, H), P < n.

seen(V, P) :- reaches(V, P, H), not reaches(V, P - 1, H).

% These follow from the rest, and strengthen propagation.
:- line(V, P, _), H = 1..P, not reaches(V, P, H).
:- line(V, P, X), has(X, H), reaches(V, P - 1, H), seen(V, P).
:- line(V, P, X), has(X, H), reaches(V, P - 1, H), not reaches(V, P - 1, H + 1).
:- seen(V, P), reaches(V, P - 1, H), not reaches(V, P, H + 1).

:- count(V, K), not { seen(V, P) : number(P) } = K.
:- haido(V, H), line(V, P, X), has(X, H), reaches(V, P - 1, H).

needs_count(V) :- parity(V, _).
needs_count(V) :- count_weight(V, _).
sees_at_least(V, K) :- needs_count(V), number(K), K { seen(V, P) : number(P) }.
:- parity(V, M), sees_at_least(V, K), not sees_at_least(V, K + 1), K \ 2 != M.

% The cost is how far the sum falls short of that in which every count and cell is n.
#minimize {
    W, V, K : count_weight(V, W), number(K), not sees_at_least(V, K);
    W * (n - H), X : cell_weight(X, W), has(X, H)
}.

% Place the three tallest towers first.
#heuristic has(X, H) : cell(X), number(H), H > n - 3. [H, true]

#show.
