package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Event;
import dev.dibs.Settings;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code item.back_in_stock} says that an item can be bought, and at no other time. */
abstract class RestockCases extends ShopCases {
  private List<Event> announced() {
    return events().stream().filter(event -> event.type().equals("item.back_in_stock")).toList();
  }

  private void update(Settings settings) {
    done(dibs.stock().update(SKU, settings));
  }

  private Settings opensIn(Duration wait) {
    return Settings.none().opensAt(clock.instant().plus(wait));
  }

  @Test
  void aPausedItemIsAnnouncedWhenItsSaleResumes() {
    stock(1);
    hold("o", 1);
    update(Settings.none().paused(true));
    done(dibs.orders().cancel("o"));
    adjust(-1);
    update(Settings.none().paused(false));
    update(Settings.none().paused(true));
    adjust(4);
    assertThat(announced()).isEmpty();

    update(Settings.none().paused(false));
    assertThat(announced()).extracting(Event::version).containsExactly(item().version());
  }

  @Test
  void aClosedSaleIsAnnouncedOnlyIfItIsReopened() {
    stock(1, Settings.none().closesAt(clock.instant().plusSeconds(1)));
    hold("o", 1);
    advance(HOLD);
    assertThat(announced()).isEmpty();

    update(Settings.none().clear(Settings.Name.CLOSES_AT));
    assertThat(announced()).hasSize(1);
  }

  @Test
  void aSaleIsAnnouncedOnceWhenItOpensByItself() {
    stock(0, opensIn(HOLD));
    adjust(3);
    update(opensIn(HOLD.multipliedBy(2)));
    String etag = item().etag();
    advance(HOLD);
    assertThat(announced()).isEmpty();

    restart();
    advance(HOLD);
    advance(HOLD);
    assertThat(announced())
        .singleElement()
        .satisfies(event -> assertThat(event.data().get("available")).hasToString("3"));
    assertThat(item().etag()).isEqualTo(etag);
  }

  @Test
  void aSaleThatIsOpenedEarlyIsNotAnnouncedAgain() {
    stock(3, opensIn(HOLD));
    update(Settings.none().clear(Settings.Name.OPENS_AT));
    assertThat(announced()).hasSize(1);
    advance(HOLD);
    assertThat(announced()).hasSize(1);
  }

  @Test
  void anOpeningWithNothingToBuyIsNotAnnounced() {
    done(dibs.stock().create("empty", 0, opensIn(HOLD)));
    done(dibs.stock().create("paused", 1, opensIn(HOLD).paused(true)));
    stock(1, opensIn(HOLD));
    done(dibs.stock().delete(SKU));
    stock(1);
    advance(HOLD);
    assertThat(announced()).isEmpty();
  }

  @Test
  void aDeliveryThatOvertakesTheSweepOfAnOpeningIsAnnouncedOnce() {
    stock(0, opensIn(HOLD));
    clock.advance(HOLD);
    adjust(3);
    advance(HOLD);
    assertThat(announced()).hasSize(1);
  }
}
