//! A k-d tree for the stars of a small galaxy.
//!
//! Stars come in a fair order, so adding them one by one keeps it balanced. Each star is below
//! only earlier ones.

use std::ops::ControlFlow;

use pcg_core::Interval;

use super::Volume;
use super::bounds::Bounds;
use crate::records::distance;

#[derive(Debug, Default)]
pub(crate) struct StarTree {
    nodes: Vec<Node>,
}

#[derive(Debug)]
struct Node {
    position: [f64; 3],
    /// Holds this star and all below it.
    bounds: Bounds,
    /// The axis that divides its children.
    axis: usize,
    /// The root is nobody's child, so 0 stands for none.
    children: [u32; 2],
}

impl Node {
    fn side_of(&self, position: [f64; 3]) -> usize {
        usize::from(position[self.axis] > self.position[self.axis])
    }
}

impl StarTree {
    pub fn push(&mut self, position: [f64; 3]) {
        let (new, mut at, mut axis) = (self.nodes.len() as u32, 0, 0);
        while let Some(node) = self.nodes.get_mut(at) {
            for (side, along) in node.bounds.iter_mut().zip(position) {
                *side = Interval::new(side.min.min(along), side.max.max(along));
            }
            let side = node.side_of(position);
            let child = &mut node.children[side];
            if *child == 0 {
                *child = new;
            }
            (at, axis) = (*child as usize, (node.axis + 1) % 3);
        }
        let bounds = position.map(|along| Interval::new(along, along));
        self.nodes.push(Node { position, bounds, axis, children: [0; 2] });
    }

    pub fn position(&self, at: usize) -> [f64; 3] {
        self.nodes[at].position
    }

    pub fn children(&self, at: usize) -> impl Iterator<Item = usize> + use<> {
        self.nodes[at].children.into_iter().filter(|&child| child != 0).map(|child| child as usize)
    }

    /// Visits those of the first `count` stars that are in a volume.
    pub fn visit<B>(
        &self,
        volume: &Volume,
        count: usize,
        mut visit: impl FnMut(usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut later = Vec::with_capacity(64);
        later.push(0);
        while let Some(at) = later.pop() {
            if at < count && self.nodes.get(at).is_some_and(|node| volume.may_reach(&node.bounds)) {
                if volume.contains(self.position(at)) {
                    visit(at)?;
                }
                later.extend(self.children(at));
            }
        }
        ControlFlow::Continue(())
    }

    /// Offers stars within `reach` of `centre`, with their distances. Each offer gives a new reach.
    pub fn approach(
        &self,
        centre: [f64; 3],
        mut reach: f64,
        mut offer: impl FnMut(usize, f64) -> f64,
    ) {
        let mut later = Vec::with_capacity(64);
        later.push(0);
        while let Some(at) = later.pop() {
            let Some(node) = self.nodes.get(at) else { continue };
            let closest = std::array::from_fn(|axis| node.bounds[axis].clamp(centre[axis]));
            if distance(closest, centre) > reach {
                continue;
            }
            let apart = distance(node.position, centre);
            if apart <= reach {
                reach = offer(at, apart);
            }
            let near = node.side_of(centre);
            let children = [node.children[1 - near], node.children[near]];
            later.extend(
                children.into_iter().filter(|&child| child != 0).map(|child| child as usize),
            );
        }
    }
}
