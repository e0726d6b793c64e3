//! The systems of a demo's tick: what each is called and touches, and a switch on each.

use std::{
    collections::BTreeMap,
    mem,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use bevy::{
    ecs::{
        query::ComponentIdSet,
        schedule::{ApplyDeferred, ScheduleLabel, SystemWithAccess},
        system::{Adapt, AdapterSystem, RunSystemError},
    },
    prelude::*,
};
use itertools::Itertools;

/// The schedule that steps the demo with this id by one tick.
#[derive(ScheduleLabel, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tick(pub &'static str);

/// Some of a demo's systems. Each has the bit of its [`SystemInfo::bit`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct SystemBits(u64);

impl SystemBits {
    pub fn has(self, system: &SystemInfo) -> bool {
        self.0 & system.bit != 0
    }

    pub fn set(&mut self, system: &SystemInfo, is_in: bool) {
        self.0 = self.0 & !system.bit | if is_in { system.bit } else { 0 };
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// One system of a tick.
#[derive(Debug)]
pub struct SystemInfo {
    /// That of its function.
    pub name: String,
    /// The module that the function is in.
    pub module: String,
    /// Components and resources that it only reads.
    pub reads: Vec<String>,
    pub writes: Vec<String>,
    bit: u64,
}

impl SystemInfo {
    /// "writes Position; reads Velocity".
    pub fn access(&self) -> String {
        let lists = [("writes", &self.writes), ("reads", &self.reads)].into_iter();
        let lists = lists.filter(|(_, names)| !names.is_empty());
        lists
            .map(|(verb, names)| format!("{verb} {}", names.join(", ")))
            .join("; ")
    }
}

/// Shared by the systems of one demo in one world.
#[derive(Debug, Default)]
pub(super) struct Switchboard {
    off: AtomicU64,
    ran: AtomicU64,
}

impl Switchboard {
    pub fn begin_tick(&self, off: SystemBits) {
        self.off.store(off.0, Relaxed);
        self.set_ran(SystemBits::default());
    }

    /// The systems that ran in the latest tick.
    pub fn ran(&self) -> SystemBits {
        SystemBits(self.ran.load(Relaxed))
    }

    pub fn set_ran(&self, ran: SystemBits) {
        self.ran.store(ran.0, Relaxed);
    }

    /// Puts a switch on each system from number `first` on, before the schedule has run.
    pub fn wire(self: &Arc<Self>, schedule: &mut Schedule, first: usize) {
        let systems = &mut schedule.graph_mut().systems;
        let keys = systems.iter().map(|(key, ..)| key).collect_vec();
        assert!(keys.len() <= 64, "a tick may have at most 64 systems");
        for (number, key) in keys.into_iter().enumerate().skip(first) {
            let place = systems
                .get_mut(key)
                .expect("the schedule has not been built");
            let system = mem::replace(place, SystemWithAccess::new(Box::new(ApplyDeferred)));
            let (name, board) = (system.name(), self.clone());
            let switch = Switch {
                board,
                bit: 1 << number,
            };
            *place = SystemWithAccess::new(Box::new(AdapterSystem::new(switch, system, name)));
        }
    }
}

/// A run condition would do the same, at ten times the cost in a demo with tiny ticks.
struct Switch {
    board: Arc<Switchboard>,
    bit: u64,
}

impl Adapt<SystemWithAccess> for Switch {
    type In = ();
    type Out = ();

    fn adapt(
        &mut self,
        (): (),
        run: impl FnOnce(()) -> Result<(), RunSystemError>,
    ) -> Result<(), RunSystemError> {
        if self.board.off.load(Relaxed) & self.bit == 0 {
            run(())?;
            self.board
                .set_ran(SystemBits(self.board.ran().0 | self.bit));
        }
        Ok(())
    }
}

/// The systems of the demo with this id and simulation plugin, in the order that they run.
pub(super) fn of(id: &'static str, plugin: fn(&mut App)) -> &'static [SystemInfo] {
    static KNOWN: Mutex<BTreeMap<&str, &[SystemInfo]>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().expect("a demo's plugin does not panic");
    known
        .entry(id)
        .or_insert_with(|| describe(id, plugin).leak())
}

fn describe(id: &'static str, plugin: fn(&mut App)) -> Vec<SystemInfo> {
    let mut app = App::empty();
    plugin(&mut app);
    let world = app.world_mut();
    let mut schedule = (world.resource_mut::<Schedules>().remove(Tick(id))).unwrap_or_default();
    let systems = &mut schedule.graph_mut().systems;
    let mut infos = BTreeMap::new();
    for (number, key) in systems
        .iter()
        .map(|(key, ..)| key)
        .collect_vec()
        .into_iter()
        .enumerate()
    {
        let system = systems
            .get_mut(key)
            .expect("the schedule has not been built");
        let access = system.initialize(world);
        let names = |ids: Option<&ComponentIdSet>| -> Vec<String> {
            let names = ids
                .into_iter()
                .flatten()
                .filter_map(|id| world.components().get_name(id));
            let names = names.map(|name| plain_name(&name).1.to_owned());
            names
                .filter(|name| name != "Roster")
                .sorted()
                .dedup()
                .collect()
        };
        let writes = names(access.combined_access().try_writes().ok());
        let mut reads = names(access.combined_access().try_reads_and_writes().ok());
        reads.retain(|name| !writes.contains(name));
        let name = system.name();
        let (module, name) = plain_name(&name);
        let (module, name, bit) = (module.to_owned(), name.to_owned(), 1 << number);
        infos.insert(
            key,
            SystemInfo {
                name,
                module,
                reads,
                writes,
                bit,
            },
        );
    }
    if let Err(error) = schedule.initialize(world) {
        panic!("{id}'s tick: {}", error.to_string(schedule.graph(), world));
    }
    let order = schedule.systems().into_iter().flatten();
    order.filter_map(|(key, _)| infos.remove(&key)).collect()
}

/// `a::b::Name<c::D>` as `a::b` and `Name`.
pub(super) fn plain_name(path: &str) -> (&str, &str) {
    let path = path.split('<').next().unwrap_or(path);
    path.rsplit_once("::").unwrap_or(("", path))
}
