//! Whether an approximation is worth its error.

use blit_measure::Role;

use crate::Entrant;

/// A smaller gain is within the noise of many machines.
const GAIN_THAT_COUNTS: f64 = 1.1;

/// An approximation beside the kernel that it stands in for.
#[derive(Clone, Debug)]
pub struct TradeOff {
    pub entrant: Entrant,
    /// How many times as fast it is.
    pub gain: f64,
}

impl TradeOff {
    pub fn pays(&self) -> bool {
        self.gain >= GAIN_THAT_COUNTS
    }

    /// A count says nothing certain of speed, so with a unit of counting the gain is a share of the count.
    pub fn gain_in_words(&self, counted: Option<&str>) -> String {
        match counted {
            Some(unit) => format!("{:.2} times the {unit}", 1.0 / self.gain),
            None => format!("{:.2} times the speed", self.gain),
        }
    }

    fn clause(&self, counted: Option<&str>) -> String {
        let error = self
            .entrant
            .error
            .map_or("an error that was not measured".into(), |error| format!("an error of up to {error:.2}"));
        format!("{} at {}, for {error}", self.entrant.full_name(), self.gain_in_words(counted))
    }
}

#[derive(Clone, Debug)]
pub struct Verdict {
    /// What was counted, if the costs are not times.
    pub counted: Option<&'static str>,
    pub exact: Option<Entrant>,
    /// The best trade-off with a choice of alphas, or the fastest such blend if none pays.
    pub blend: Option<TradeOff>,
    half: Option<TradeOff>,
    proportional: Option<Entrant>,
    fade: Option<TradeOff>,
}

/// Of those that pay, the one that gains most for each step of added error, so never one that another beats
/// on both. If none pays, the fastest.
fn best_trade_off(entrants: &[Entrant], role: Role, standard: Option<&Entrant>) -> Option<TradeOff> {
    let standard = standard?;
    let score = |trade_off: &TradeOff| {
        let added_error = trade_off.entrant.error.unwrap_or(f64::INFINITY) - standard.error.unwrap_or(0.0);
        if trade_off.pays() { (trade_off.gain - 1.0) / added_error.max(0.01) } else { -1.0 }
    };
    let trade_off =
        |entrant: &Entrant| TradeOff { entrant: entrant.clone(), gain: standard.cost / entrant.cost };
    let rivals = entrants.iter().filter(|entrant| entrant.role == role).map(trade_off);
    rivals.max_by(|a, b| score(a).total_cmp(&score(b)).then(a.gain.total_cmp(&b.gain)))
}

impl Verdict {
    pub fn of(entrants: &[Entrant]) -> Self {
        let with_role = |role: Role| entrants.iter().find(|entrant| entrant.role == role);
        let exact = with_role(Role::ExactBlend);
        let proportional = with_role(Role::ProportionalFade);
        Self {
            counted: None,
            exact: exact.cloned(),
            blend: best_trade_off(entrants, Role::OtherBlend, exact),
            half: best_trade_off(entrants, Role::HalfBlend, exact),
            proportional: proportional.cloned(),
            fade: best_trade_off(entrants, Role::OtherFade, proportional),
        }
    }

    /// A sentence or two on the blends.
    pub fn on_blends(&self) -> String {
        let Some(exact) = &self.exact else { return "Cannot tell: the exact blend was not measured.".into() };
        let mut text = match &self.blend {
            None => format!("Cannot tell: no rival of {} with a choice of alphas was measured.", exact.name),
            Some(best) if best.pays() => format!("The best trade-off is {}.", best.clause(self.counted)),
            Some(least) if self.counted.is_some() => {
                format!("Use {}: its best rival is {}.", exact.name, least.clause(self.counted))
            }
            Some(fastest) => format!(
                "Use {}: its fastest rival, {}, has {:.2} times its speed.",
                exact.name,
                fastest.entrant.full_name(),
                fastest.gain
            ),
        };
        if let Some(half) = self.half.as_ref().filter(|half| half.pays()) {
            let gain = match self.counted {
                Some(_) => half.gain_in_words(self.counted),
                None => format!("{:.2} times", half.gain),
            };
            text += &format!(" At 50% only, {} has {gain}.", half.entrant.name);
        }
        text
    }

    /// A sentence on the fades, if the proportional one was measured.
    pub fn on_fades(&self) -> Option<String> {
        let proportional = &self.proportional.as_ref()?.name;
        Some(match &self.fade {
            None => format!("No rival of {proportional} was measured."),
            Some(rival) => format!(
                "To fade, {} has {:.2} times the speed of {proportional}.",
                rival.entrant.name, rival.gain
            ),
        })
    }
}
