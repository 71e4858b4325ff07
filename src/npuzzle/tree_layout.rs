//! Placing the nodes of a forest from left to right, after Reingold and Tilford.
//!
//! Each subtree is laid out once and then moved as a whole, as near to its left siblings as their
//! outlines allow. A parent is centred over its children, and nodes of one depth are at least 1
//! apart.

/// By depth, the places of the leftmost and the rightmost node.
type Outline = Vec<[f64; 2]>;

/// Each node's place, of which the least is 0. `children` has each node's children in order, and
/// they have higher numbers than it has.
pub(super) fn places(roots: &[usize], children: &[&[usize]]) -> Vec<f64> {
    // At first each place is relative to the parent's, and each outline to its root's.
    let mut places = vec![0.0; children.len()];
    let mut outlines = vec![Outline::new(); children.len()];
    for node in (0..children.len()).rev() {
        debug_assert!(children[node].iter().all(|&child| child > node));
        let mut outline = side_by_side(children[node], &mut outlines, &mut places);
        outline.insert(0, [0.0, 0.0]);
        outlines[node] = outline;
    }
    let forest = side_by_side(roots, &mut outlines, &mut places);

    let leftmost = forest.iter().map(|[left, _]| *left).fold(0.0, f64::min);
    for &root in roots {
        places[root] -= leftmost;
    }
    for node in 0..children.len() {
        for &child in children[node] {
            places[child] += places[node];
        }
    }
    places
}

/// Places subtrees next to each other, with their roots centred on 0. It uses up their outlines,
/// and gives that of them all.
fn side_by_side(siblings: &[usize], outlines: &mut [Outline], places: &mut [f64]) -> Outline {
    let mut joined = Outline::new();
    let mut place: f64 = 0.0;
    for &sibling in siblings {
        let outline = std::mem::take(&mut outlines[sibling]);
        for ([_, taken_up_to], [left, _]) in joined.iter().zip(&outline) {
            place = place.max(taken_up_to + 1.0 - left);
        }
        places[sibling] = place;
        for (depth, [left, right]) in outline.into_iter().enumerate() {
            match joined.get_mut(depth) {
                Some([_, taken_up_to]) => *taken_up_to = place + right,
                None => joined.push([place + left, place + right]),
            }
        }
    }

    let middle = place / 2.0;
    for &sibling in siblings {
        places[sibling] -= middle;
    }
    for edge in joined.as_flattened_mut() {
        *edge -= middle;
    }
    joined
}
