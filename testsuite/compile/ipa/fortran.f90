! Arguments by reference, a module's variable, and MODULO, which rounds down.
! REQUIRES: fortran
! RUN: %fresh
! RUN: %gfortran -O2 -fno-inline -fplugin-arg-superopt-only=ipa %dump %s -o program | FileCheck %s
! RUN: %run ./program
module numbers
  implicit none
  integer :: x(100), base
contains
  subroutine divide(a)
    integer, intent(in) :: a
    integer :: k
    do k = 1, 100
      x(k) = x(k) / a
    end do
  end subroutine

  subroutine plus_one(a)
    integer, intent(in) :: a
    call divide(a + 1)
  end subroutine

  ! CHECK-DAG: IPA: __numbers_MOD_top: {{.*}}plus_one(*a = 6), which leads to {{.*}}divide(*a = 7)
  subroutine top()
    call plus_one(6)
  end subroutine

  subroutine set_base(b)
    integer, intent(in) :: b
    base = b
  end subroutine

  ! CHECK-DAG: IPA: __numbers_MOD_last_digits: {{.*}}base == 10
  integer function last_digits()
    last_digits = sum(mod(x, base))
  end function

  ! CHECK-DAG: IPA: __numbers_MOD_wrap: {{.*}}the reciprocal
  subroutine wrap(m)
    integer, intent(in) :: m
    x = modulo(x, m)
  end subroutine

  subroutine apply(action)
    external action
    call action(1)
    call action(1)
  end subroutine

  ! CHECK-DAG: IPA: __numbers_MOD_by_name: {{.*}}apply(action = {{.*}}divide)
  subroutine by_name()
    call apply(divide)
  end subroutine
end module

program main
  use numbers
  integer :: k, m
  x = [(7 * k, k = 1, 100)]
  call top()
  call by_name()
  call set_base(10)
  if (x(100) /= 100 .or. last_digits() /= 450) stop 1
  do m = -9, 9
    if (m == 0) cycle
    x = [(k - 50, k = 1, 100)]
    call wrap(m)
    do k = 1, 100
      if (x(k) /= k - 50 - m * floor(real(k - 50) / m)) stop 2
    end do
  end do
end program
