//! Addresses and display names, and the way back from a name to an address.

use std::fmt;

use pcg_data::{Problem, Problems};

use super::Overlay;
use crate::generate::{Suffix, split_suffix};
use crate::records::{
    Address, CODE_PREFIX, GeneratedName, Key, Member, NotFound, SystemName, Target, fold,
    fold_but_letter, path_steps,
};

impl Overlay {
    /// The address of a member of a system. An added system goes by its row's id, as in `sol.3`.
    pub fn address(&self, id: u64, member: Member) -> Address {
        let system = self
            .added_row(id)
            .map_or(SystemName::Id(id), |row_id| SystemName::Text(row_id.to_owned()));
        self.address_in(system, id, member)
    }

    /// The address that a file holds. An entity's has its system's id, since a name may hold a `/`.
    pub fn saved_address(&self, id: u64, member: Member) -> Address {
        match member {
            Member::Entity(_) => self.address_in(SystemName::Id(id), id, member),
            _ => self.address(id, member),
        }
    }

    #[inline]
    fn address_in(&self, system: SystemName, id: u64, member: Member) -> Address {
        let path = match member {
            Member::Belt(_) => Some(member.to_string()),
            Member::Entity(entity) => {
                let kinds = self.version_of(id).content.society.entities.chain(entity.kind);
                kinds.map(|kinds| entity.path(kinds).to_string())
            }
            _ => None,
        };
        let Some(path) = path else { return Address { system, member } };
        let system = Address { system, member: Member::Star };
        let text = format!("{system}{path}");
        match system.system {
            SystemName::Id(_) => Address { system: SystemName::Text(text), member: Member::Star },
            SystemName::Text(_) => text.parse().unwrap_or(Address { member, ..system }),
        }
    }

    pub fn resolve(&self, address: &Address) -> Result<(u64, Member), NotFound> {
        let name = match &address.system {
            SystemName::Id(id) => return Ok((*id, address.member)),
            SystemName::Text(name) => name,
        };
        let found = self.look_up(name);
        found
            .and_then(|(id, named)| Some((id, named.join(address.member)?)))
            .map_or_else(|| self.resolve_path(address), Ok)
    }

    /// An address, then belts and entities, as in `Haven/station.1`.
    fn resolve_path(&self, address: &Address) -> Result<Target, NotFound> {
        let text = address.to_string();
        let split = |(at, _)| {
            let steps = path_steps(&text[at + 1..])?;
            let host = text[..at].parse::<Address>().ok()?;
            let (id, named) = match &host.system {
                SystemName::Id(id) => (*id, Member::Star),
                SystemName::Text(name) => self.look_up(name)?,
            };
            Some((id, named.join(host.member)?, steps))
        };
        let found = text.match_indices('/').find_map(split);
        let (id, host, steps) = found.ok_or_else(|| NotFound::Name(text.clone()))?;
        let entities = &self.version_of(id).content.society.entities;
        let follow = |host: Member, step: &(String, u32)| {
            let is_known = |it: &Member| !matches!(it, Member::Entity(it) if entities.chain(it.kind).is_none());
            host.follow(std::slice::from_ref(step)).filter(is_known).ok_or_else(|| {
                NotFound::Entity {
                    address: address.clone(),
                    reason: entities.explain_unknown(&step.0),
                }
            })
        };
        Ok((id, steps.iter().try_fold(host, follow)?))
    }

    /// The id of the row that added a system, if one did.
    fn added_row(&self, id: u64) -> Option<&str> {
        (id > self.star_count).then(|| Some(&*self.version_of(id).content.authored.get(&id)?.id))?
    }

    pub fn write_code(&self, id: u64, member: Member, into: &mut fmt::Formatter) -> fmt::Result {
        match (self.added_row(id), member) {
            (Some(row_id), Member::Star) => into.write_str(row_id),
            (Some(row_id), _) => write!(into, "{row_id} {member}"),
            (None, _) => write!(into, "{CODE_PREFIX}{id}{member}"),
        }
    }

    pub fn write_name(
        &self,
        star: &GeneratedName,
        id: u64,
        member: Member,
        into: &mut fmt::Formatter,
    ) -> fmt::Result {
        let given = |member: Member| self.given(id, member).text(Key::Name);
        if let Some(name) = given(member) {
            return into.write_str(name);
        }
        if let Member::Entity(_) = member {
            return write!(into, "{}", self.address(id, member));
        }
        if let (rank @ 1.., within) = member.under_star()
            && let Some(name) = given(Member::Companion(rank))
        {
            return write!(into, "{name}{}", Suffix::Spoken(within));
        }
        let suffix = Suffix::Spoken(member);
        if let Some(name) = given(Member::Star).or_else(|| self.added_row(id)) {
            return write!(into, "{name}{suffix}");
        }
        match star.get_or_init(|| self.generated_name(id)) {
            Some(name) => into.write_str(name).and_then(|()| fmt::Display::fmt(&suffix, into)),
            None => write!(into, "{CODE_PREFIX}{id}{}", Suffix::Coded(member)),
        }
    }

    /// A star whose name a pack has taken for something else has none, so names stay unique.
    fn generated_name(&self, id: u64) -> Option<String> {
        let name = self.version_of(id).content.names.as_ref()?.name(self.seed, id)?;
        if self.names.is_empty() && self.aliases.is_empty() && self.kept.is_empty() {
            return Some(name);
        }
        let folded = name.to_ascii_lowercase();
        let owner = self.look_up_taken(&folded, self.names.get(&folded));
        let is_taken = owner.is_some_and(|owner| owner != (id, Member::Star));
        (!is_taken).then_some(name)
    }

    fn look_up(&self, name: &str) -> Option<Target> {
        let (exact, folded) = (fold_but_letter(name), fold(name));
        if let Some(&target) = self.names.get(&exact) {
            return Some(target);
        }
        let listed = || self.look_up_in_parts(&folded).filter(|&it| self.is_listed_companion(it));
        let listed = (exact != folded).then(listed).flatten();
        listed
            .or_else(|| self.look_up_whole(&folded, self.named_in_any_case(&folded)))
            .or_else(|| self.look_up_in_parts(&folded))
    }

    /// Whoever has been given a folded name, whatever the case of its last letter.
    fn named_in_any_case(&self, folded: &str) -> Option<&Target> {
        self.names.get(folded).or_else(|| self.names.get(&fold_but_letter(&folded.to_uppercase())))
    }

    fn is_listed_companion(&self, (id, member): Target) -> bool {
        let authored = self.version_of(id).content.authored.get(&id);
        let listed = authored.and_then(|it| it.companions.as_ref()).map_or(0, Vec::len);
        matches!(member, Member::Companion(rank) if usize::from(rank) <= listed)
    }

    /// What a name would lead to if nothing had been given it.
    pub fn look_up_past_given(&self, name: &str) -> Option<Target> {
        let (exact, folded) = (fold_but_letter(name), fold(name));
        let is_kept_apart = |&target: &Target| exact == folded && self.is_listed_companion(target);
        let in_parts = || self.look_up_in_parts(&folded).filter(|it| !is_kept_apart(it));
        self.look_up_whole(&folded, None).or_else(in_parts)
    }

    /// A star's name, then a numeral or a letter.
    fn look_up_in_parts(&self, name: &str) -> Option<Target> {
        let with = |(star, member): (&str, Member)| {
            // Of `Vesper b` and `Vesper B`, only the star has planets.
            let capital = self.names.get(&fold_but_letter(&star.to_uppercase()));
            let (id, named) = self.look_up_whole(star, capital.or(self.names.get(star)))?;
            Some((id, named.join(member)?))
        };
        split_suffix(name).and_then(with).or_else(|| {
            // An added system's companion, as in `solB`.
            let (star, letter) = name.split_at_checked(name.len().checked_sub(1)?)?;
            let rank = 1 + "bcde".find(letter)? as u8;
            self.aliases.contains_key(star).then(|| with((star, Member::Companion(rank))))?
        })
    }

    fn look_up_whole(&self, name: &str, given: Option<&Target>) -> Option<Target> {
        if let Some(rest) = name.strip_prefix(&CODE_PREFIX.to_lowercase())
            && let Ok(Address { system: SystemName::Id(id), member }) = rest.parse()
        {
            return Some((id, member));
        }
        self.look_up_taken(name, given).or_else(|| {
            let id = self.present.content.names.as_ref()?.id(self.seed, name)?;
            (id <= self.star_count).then_some((id, Member::Star))
        })
    }

    /// The names that come before generated ones: given names, ids, and those of kept systems.
    fn look_up_taken(&self, name: &str, given: Option<&Target>) -> Option<Target> {
        given.or_else(|| self.aliases.get(name)).copied().or_else(|| {
            (0..).zip(&self.kept).find_map(|(at, version)| {
                let id = version.content.names.as_ref()?.id(self.seed, name)?;
                (self.custom(id)?.version == Some(at)).then_some((id, Member::Star))
            })
        })
    }

    /// Makes a member's given name lead to it, unless it is another's.
    pub fn index_name(&mut self, target: Target) -> Result<(), Problem> {
        let Some(name) = self.given(target.0, target.1).text(Key::Name) else { return Ok(()) };
        let exact = fold_but_letter(name);
        if let Some(owner) = self.other_owner(self.names.get(&exact), &fold(name), target) {
            return Err(self.name_taken(name, target, owner));
        }
        self.names.insert(exact, target);
        Ok(())
    }

    /// Undoes `index_name`.
    pub fn forget_name(&mut self, target: Target) {
        if let Some(name) = self.given(target.0, target.1).text(Key::Name).map(fold_but_letter)
            && self.names.get(&name) == Some(&target)
        {
            self.names.remove(&name);
        }
    }

    pub fn add_landmark(&mut self, name: String, target: Target, problems: &mut Problems) {
        self.add_alias(&name, target, problems);
        self.landmarks.insert(name, target);
    }

    pub fn add_alias(&mut self, name: &str, target: Target, problems: &mut Problems) {
        let folded = fold(name);
        match self.other_owner(self.named_in_any_case(&folded), &folded, target) {
            Some(owner) => problems.push(self.name_taken(name, target, owner)),
            None => drop(self.aliases.insert(folded, target)),
        }
    }

    /// Whoever else has been given this name, or has it as an id.
    fn other_owner(&self, named: Option<&Target>, folded: &str, target: Target) -> Option<Target> {
        let owners = named.into_iter().chain(self.aliases.get(folded));
        owners.copied().find(|&owner| owner != target)
    }

    pub fn name_taken(&self, name: &str, wanted_by: Target, owner: Target) -> Problem {
        let [wanted_by, owner] = [wanted_by, owner].map(|(id, member)| self.address(id, member));
        let message = format!("{wanted_by} cannot be called `{name}`: that name leads to {owner}");
        Problem::new(message, "choose another; every name is an address, in any letter case")
    }
}
